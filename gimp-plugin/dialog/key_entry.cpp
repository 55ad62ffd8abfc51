#include "dialog/key_entry.hpp"

#include <string_view>

#include "chaoscrypt/error.hpp"
#include "core/failure.hpp"
#include "core/translation.hpp"
#include "dialog/key_dialog.hpp"
#include "editor/owned.hpp"
#include "files/output_file.hpp"
#include "files/path_text.hpp"

namespace chaoscrypt::plugin {
namespace {

std::string_view textOf(GtkWidget* entry) {
  return gtk_entry_get_text(GTK_ENTRY(entry));
}

GtkTextBuffer* bufferOf(GtkWidget* view) {
  return gtk_text_view_get_buffer(GTK_TEXT_VIEW(view));
}

std::string linesOf(GtkWidget* view) {
  gchar* text = nullptr;
  g_object_get(bufferOf(view), "text", &text, nullptr);
  return OwnedText(text).get();
}

GtkWidget* addTextView(GtkWidget* box) {
  GtkWidget* frame = add(box, gtk_scrolled_window_new(nullptr, nullptr));
  g_object_set(frame, "shadow-type", GTK_SHADOW_IN, "hscrollbar-policy", GTK_POLICY_AUTOMATIC,
               "vscrollbar-policy", GTK_POLICY_AUTOMATIC, "height-request", 112, nullptr);
  GtkWidget* view = gtk_text_view_new();
  g_object_set(view, "visible", TRUE, "accepts-tab", FALSE, "wrap-mode", GTK_WRAP_CHAR, "tooltip-text",
               tr("Paste one line for each recipient. It starts with chaoscrypt-recipient-."), nullptr);
  gtk_container_add(GTK_CONTAINER(frame), view);
  return view;
}

std::vector<Key> recipientsIn(const std::string& text) {
  if (text.find_first_not_of(" \t\r\n") == std::string::npos)
    throw Failure(tr("Paste a line for each recipient, or add their files."));
  std::vector<Key> keys;
  try {
    keys = Key::allFromText(text);
  } catch (const Error& error) {
    throw Failure(tr("The recipients: %s", error.what()));
  }
  for (const Key& key : keys) {
    if (key.kind() != Key::Kind::Recipient)
      throw Failure(tr("One of the lines is a secret key. A recipient's starts with chaoscrypt-recipient-."));
  }
  return keys;
}

const char* requestFor(SlotType slot) {
  switch (slot) {
    case SlotType::Passphrase:
      return tr("It was encrypted with a passphrase.");
    case SlotType::Raw:
      return tr("It was encrypted with a key file. Choose that same file.");
    case SlotType::X25519:
      break;
  }
  return tr("It was encrypted for recipients. Choose the secret key file of your key pair.");
}

}  // namespace

KeyEntry::KeyEntry(GtkWidget* box, Purpose purpose) : column_(addColumn(box)) {
  // Selected text goes to the primary selection, which clipboard managers save.
  g_object_set(gtk_settings_get_default(), "gtk-entry-select-on-focus", FALSE, nullptr);
  const bool sealing = purpose == Purpose::Sealing;
  std::vector labels{tr("_Use a passphrase"), tr("Use a _key file")};
  if (sealing) labels.push_back(tr("For _recipients"));
  kinds_ = addChoice(addRow(column_), labels);
  while (pages_.size() < kinds_.size()) pages_.push_back(addColumn(column_));

  const Owned<GtkSizeGroup> captions(gtk_size_group_new(GTK_SIZE_GROUP_HORIZONTAL));
  passphrase_ = addEntry(pages_[0], tr("_Passphrase:"), captions.get());
  if (sealing) confirmation_ = addEntry(pages_[0], tr("_Again:"), captions.get());
  reveal_ = addTickBox(addRow(pages_[0]), tr("S_how the passphrase"), false);
  file_.emplace(pages_[1], tr("_File:"), tr("_Browse..."), GTK_FILE_CHOOSER_ACTION_OPEN, captions.get());
  hint_.emplace(column_, "dialog-information", Note::kNarrow);
  for (GtkWidget* kind : kinds_) connect(kind, "toggled", [this] { update(); });
  connect(reveal_, "toggled", [this] { update(); });
}

KeyEntry::KeyEntry(TaskDialog& dialog, GtkWidget* box) : KeyEntry(box, Purpose::Sealing) {
  addButton(gtk_widget_get_parent(reveal_), tr("Su_ggest One"), [this] { suggestPassphrase(); });
  recipients_ = addTextView(pages_[2]);
  GtkWidget* buttons = addRow(pages_[2]);
  addButton(buttons, tr("A_dd Files..."), [this] { pickRecipients(); });
  for (GtkWidget* row : {addRow(pages_[1]), buttons})
    addButton(row, tr("_Make a Key..."), [this] { makeKey(); });
  dialog.remember("key-file", file_->entry(), "text");
  dialog.remember("recipients", bufferOf(recipients_), "text");
  dialog.remember("key-kind", kinds_);
  for (GtkWidget* entry : {passphrase_, file_->entry()}) connect(entry, "changed", [this] { showHint(); });
  connect(bufferOf(recipients_), "changed", [this] { showHint(); });
  update();
}

KeyEntry::KeyEntry(TaskDialog& dialog, GtkWidget* box, const Lock& lock) : KeyEntry(box, Purpose::Opening) {
  dialog.remember("secret-key-file", file_->entry(), "text");
  hint_->show(requestFor(lock.slot));
  if (lock.slot != SlotType::Passphrase) turnTo(Page::File);
  update();
}

Keys KeyEntry::keys() const {
  switch (page()) {
    case Page::File:
      if (file_->path().empty()) throw Failure(tr("Choose a key file."));
      return keysFromFile(file_->path());
    case Page::Recipients:
      return {recipientsIn(linesOf(recipients_)), ""};
    case Page::Passphrase:
      break;
  }
  if (textOf(passphrase_).empty()) throw Failure(tr("Type a passphrase."));
  if (confirmation_ != nullptr && textOf(confirmation_) != textOf(passphrase_))
    throw Failure(tr("The two passphrases differ. Type the same one in both fields."));
  const Key key = Key::fromPassphrase(textOf(passphrase_));
  if (confirmation_ != nullptr && key.isWeak())
    throw Failure(tr("Nothing was encrypted. Type a longer passphrase, or press Suggest One."));
  return {{key}, ""};
}

void KeyEntry::clearPassphrase() const {
  gtk_entry_set_text(GTK_ENTRY(passphrase_), "");
}

void KeyEntry::focus() const {
  if (page() == Page::File) return file_->focus();
  if (page() == Page::Recipients) return gtk_widget_grab_focus(recipients_);
  const bool awaitsConfirmation =
      confirmation_ != nullptr && !textOf(passphrase_).empty() && textOf(confirmation_).empty();
  gtk_widget_grab_focus(awaitsConfirmation ? confirmation_ : passphrase_);
}

KeyEntry::Page KeyEntry::page() const {
  return static_cast<Page>(chosenIn(kinds_));
}

void KeyEntry::turnTo(Page page) const {
  setTicked(kinds_.at(static_cast<std::size_t>(page)));
}

void KeyEntry::update() const {
  for (std::size_t i = 0; i < pages_.size(); ++i)
    gtk_widget_set_visible(pages_[i], static_cast<gboolean>(i == chosenIn(kinds_)));
  for (GtkWidget* entry : {passphrase_, confirmation_}) {
    if (entry != nullptr)
      gtk_entry_set_visibility(GTK_ENTRY(entry), static_cast<gboolean>(isTicked(reveal_)));
  }
  if (recipients_ != nullptr) showHint();
  focus();
}

/// GTK calls it, so it must not throw.
void KeyEntry::showHint() const try {
  switch (page()) {
    case Page::Passphrase:
      if (!textOf(passphrase_).empty() && Key::fromPassphrase(textOf(passphrase_)).isWeak())
        return hint_->show(weakPassphraseWarning(), "dialog-warning");
      return hint_->show(hintFor(Key::Kind::Passphrase));
    case Page::File:
      // Reading a pipe would use it up.
      return hint_->show(hintFor(isFile(file_->path()) ? keys().list.front().kind() : Key::Kind::Raw));
    case Page::Recipients:
      // The number shows a line that was taken for a comment.
      return hint_->show(tr("Recipients: %s.", std::to_string(keys().list.size())) + ' ' +
                         hintFor(Key::Kind::Recipient));
  }
} catch (const std::exception& error) {
  hint_->show(describe(error));
}

void KeyEntry::suggestPassphrase() const {
  std::string words(Key::generatePassphrase().material().text());
  gtk_entry_set_text(GTK_ENTRY(passphrase_), words.c_str());
  wipe(words.data(), words.size());
  // Typing it again shows that the user has it.
  gtk_entry_set_text(GTK_ENTRY(confirmation_), "");
  setTicked(reveal_);
  focus();
}

void KeyEntry::pickRecipients() const {
  for (const std::string& path :
       chooseFiles(column_, tr("Choose Recipients"), GTK_FILE_CHOOSER_ACTION_OPEN, "", true)) {
    const std::vector<Key> keys = keysFromFile(path).list;
    if (keys.front().kind() == Key::Kind::Raw)
      throw Failure(tr("%s is a single key, and no recipient. Use it as a key file.", path));
    for (const Key& key : keys) addRecipient(key, path);
  }
}

void KeyEntry::addRecipient(const Key& key, const std::string& file) const {
  std::string text = linesOf(recipients_);
  const std::string line = key.recipient().toText();
  if (('\n' + text).find('\n' + line) != std::string::npos) return;
  if (!text.empty() && text.back() != '\n') text += '\n';
  // A line break in the name would add a line of the sender's choice.
  std::string name = OwnedText(g_filename_display_name(fileNameOf(file).c_str())).get();
  name = name.substr(0, name.find_first_of("\r\n"));
  gtk_text_buffer_set_text(bufferOf(recipients_), (text + "# " + name + '\n' + line + '\n').c_str(), -1);
}

void KeyEntry::makeKey() const {
  const Keys made = runKeyDialog();
  const bool pair = made.list.front().kind() == Key::Kind::Identity;
  if (pair && page() == Page::Recipients) {
    addRecipient(made.list.front(), made.file);
  } else {
    file_->setPath(made.file);
    turnTo(Page::File);
  }
  focus();
}

}  // namespace chaoscrypt::plugin
