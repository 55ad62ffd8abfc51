#include "dialog/key_entry.hpp"

#include <string_view>

#include "core/failure.hpp"
#include "core/key_file.hpp"
#include "core/translation.hpp"
#include "editor/owned.hpp"

namespace chaoscrypt::plugin {
namespace {

GtkWidget* addEntry(GtkWidget* box, const char* caption, GtkSizeGroup* captions) {
  GtkWidget* row = addRow(box);
  GtkWidget* label = add(row, gtk_label_new_with_mnemonic(caption));
  GtkWidget* entry = add(row, gtk_entry_new(), true);
  g_object_set(label, "xalign", 0.0, "mnemonic-widget", entry, nullptr);
  gtk_size_group_add_widget(captions, label);
  gtk_entry_set_activates_default(GTK_ENTRY(entry), TRUE);
  return entry;
}

std::string_view textOf(GtkWidget* entry) {
  return gtk_entry_get_text(GTK_ENTRY(entry));
}

}  // namespace

KeyEntry::KeyEntry(GtkWidget* box, bool confirm, bool startWithFile) {
  // Selected text goes to the primary selection, which clipboard managers save.
  g_object_set(gtk_settings_get_default(), "gtk-entry-select-on-focus", FALSE, nullptr);

  GtkWidget* column = addColumn(box);
  GtkWidget* kinds = addRow(column);
  GtkWidget* usePassphrase = add(kinds, gtk_radio_button_new_with_mnemonic(nullptr, tr("_Use a passphrase")));
  useFile_ = add(kinds, gtk_radio_button_new_with_mnemonic_from_widget(GTK_RADIO_BUTTON(usePassphrase),
                                                                       tr("Use a _key file")));
  gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(useFile_), static_cast<gboolean>(startWithFile));

  const Owned<GtkSizeGroup> captions(gtk_size_group_new(GTK_SIZE_GROUP_HORIZONTAL));
  passphrasePage_ = addColumn(column);
  passphrase_ = addEntry(passphrasePage_, tr("_Passphrase:"), captions.get());
  if (confirm) confirmation_ = addEntry(passphrasePage_, tr("_Again:"), captions.get());
  reveal_ = addTickBox(passphrasePage_, tr("S_how the passphrase"), false);

  filePage_ = addColumn(column);
  path_ = addEntry(filePage_, tr("_File:"), captions.get());
  GtkWidget* browseButton = add(gtk_widget_get_parent(path_), gtk_button_new_with_mnemonic(tr("_Browse...")));

  connect(browseButton, "clicked", [this] { browse(); });
  for (GtkWidget* toggle : {useFile_, reveal_}) connect(toggle, "toggled", [this] { update(); });
  update();
}

Key KeyEntry::key() const {
  if (usesFile()) {
    const OwnedText path(
        g_filename_from_utf8(gtk_entry_get_text(GTK_ENTRY(path_)), -1, nullptr, nullptr, nullptr));
    if (!path || *path == '\0')
      throw Failure(tr("Choose a key file. The command \"chaoscrypt keygen\" makes one."));
    return keyFromFile(path.get());
  }
  if (textOf(passphrase_).empty()) throw Failure(tr("Type a passphrase."));
  if (confirmation_ != nullptr && textOf(confirmation_) != textOf(passphrase_))
    throw Failure(tr("The two passphrases differ. Type the same one in both fields."));
  return Key::fromPassphrase(textOf(passphrase_));
}

void KeyEntry::clearPassphrase() const {
  gtk_entry_set_text(GTK_ENTRY(passphrase_), "");
}

void KeyEntry::focus() const {
  if (usesFile()) {
    gtk_widget_grab_focus(path_);
    return;
  }
  const bool awaitsConfirmation =
      confirmation_ != nullptr && !textOf(passphrase_).empty() && textOf(confirmation_).empty();
  gtk_widget_grab_focus(awaitsConfirmation ? confirmation_ : passphrase_);
}

void KeyEntry::update() const {
  gtk_widget_set_visible(filePage_, static_cast<gboolean>(usesFile()));
  gtk_widget_set_visible(passphrasePage_, static_cast<gboolean>(!usesFile()));
  for (GtkWidget* entry : {passphrase_, confirmation_}) {
    if (entry != nullptr)
      gtk_entry_set_visibility(GTK_ENTRY(entry), static_cast<gboolean>(isTicked(reveal_)));
  }
  focus();
}

void KeyEntry::browse() const {
  GtkWidget* chooser = gtk_file_chooser_dialog_new(
      tr("Choose a Key File"), GTK_WINDOW(gtk_widget_get_toplevel(path_)), GTK_FILE_CHOOSER_ACTION_OPEN,
      tr("_Cancel"), GTK_RESPONSE_CANCEL, tr("_Open"), GTK_RESPONSE_ACCEPT, nullptr);
  gtk_dialog_set_default_response(GTK_DIALOG(chooser), GTK_RESPONSE_ACCEPT);
  if (gtk_dialog_run(GTK_DIALOG(chooser)) == GTK_RESPONSE_ACCEPT) {
    const OwnedText path(gtk_file_chooser_get_filename(GTK_FILE_CHOOSER(chooser)));
    if (path) gtk_entry_set_text(GTK_ENTRY(path_), OwnedText(g_filename_display_name(path.get())).get());
  }
  gtk_widget_destroy(chooser);
  focus();
}

}  // namespace chaoscrypt::plugin
