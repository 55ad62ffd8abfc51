#include "dialog/model_dialog.hpp"

#include "core/translation.hpp"
#include "dialog/task_dialog.hpp"
#include "editor/finding.hpp"
#include "editor/owned.hpp"

namespace chaoscrypt::plugin {

void runModelDialog(const detect::Model& model) {
  TaskDialog dialog(tr("Get the Model \"%s\"", model.name).c_str(), tr("_Download"));
  Note(dialog.content(), "dialog-information")
      .show(tr("This search needs a model of %s, which is downloaded once. Your pictures never leave this "
               "computer.",
               OwnedText(g_format_size(model.bytes)).get()) +
            "\n\n" + model.terms);
  GtkWidget* address = addEntry(dialog.content(), tr("_From:"));
  gtk_entry_set_text(GTK_ENTRY(address), model.address);
  dialog.remember((std::string("model-address-") + model.name).c_str(), address, "text");
  dialog.run([&](Progress& progress) { getModel(model, gtk_entry_get_text(GTK_ENTRY(address)), progress); },
             [address] { gtk_widget_grab_focus(address); });
}

}  // namespace chaoscrypt::plugin
