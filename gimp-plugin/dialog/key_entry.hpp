// The part of a dialog that asks for a passphrase, a key file or recipients.
#pragma once

#include "core/decryption.hpp"
#include "dialog/file_entry.hpp"
#include "dialog/task_dialog.hpp"

namespace chaoscrypt::plugin {

/// The passphrase lives only in GTK's entry buffers, which wipe it. The dialog remembers all else.
class KeyEntry {
 public:
  /// For encrypting.
  KeyEntry(TaskDialog& dialog, GtkWidget* box);
  /// For decrypting, where it asks for the kind of key that fits.
  KeyEntry(TaskDialog& dialog, GtkWidget* box, const Lock& lock);
  KeyEntry(const KeyEntry&) = delete;
  KeyEntry& operator=(const KeyEntry&) = delete;

  /// Throws if what was entered is not a key.
  Keys keys() const;
  bool usesPassphrase() const { return page() == Page::Passphrase; }
  void clearPassphrase() const;
  void focus() const;

 private:
  enum class Page { Passphrase, File, Recipients };

  enum class Purpose { Sealing, Opening };
  KeyEntry(GtkWidget* box, Purpose purpose);
  Page page() const;
  void turnTo(Page page) const;
  void update() const;
  void showHint() const;
  void suggestPassphrase() const;
  void pickRecipients() const;
  void addRecipient(const Key& key, const std::string& file) const;
  void makeKey() const;

  GtkWidget* column_;
  std::vector<GtkWidget*> kinds_;  ///< These two have one for each Page.
  std::vector<GtkWidget*> pages_;
  GtkWidget* passphrase_ = nullptr;
  GtkWidget* confirmation_ = nullptr;
  GtkWidget* reveal_ = nullptr;
  std::optional<FileEntry> file_;
  GtkWidget* recipients_ = nullptr;
  std::optional<Note> hint_;
};

}  // namespace chaoscrypt::plugin
