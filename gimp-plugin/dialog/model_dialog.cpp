#include "dialog/model_dialog.hpp"

#include "core/translation.hpp"
#include "detect/models.hpp"
#include "dialog/task_dialog.hpp"
#include "editor/faces.hpp"

namespace chaoscrypt::plugin {

void runModelDialog() {
  TaskDialog dialog(tr("Get the Face Model"), tr("_Download"));
  Note(dialog.content(), "dialog-information")
      .show(
          tr("Finding faces needs a model of %s KB, which is downloaded once. Your pictures never leave this "
             "computer.",
             std::to_string(detect::kFaceModel.bytes / 1000)) +
          "\n\n" + detect::kFaceModel.terms);
  GtkWidget* address = addEntry(dialog.content(), tr("_From:"));
  gtk_entry_set_text(GTK_ENTRY(address), detect::kFaceModel.address);
  dialog.remember("model-address", address, "text");
  dialog.run(
      [address](Progress& progress) { getFaceModel(gtk_entry_get_text(GTK_ENTRY(address)), progress); },
      [address] { gtk_widget_grab_focus(address); });
}

}  // namespace chaoscrypt::plugin
