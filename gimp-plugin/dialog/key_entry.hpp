#pragma once

#include "chaoscrypt/key.hpp"
#include "dialog/widgets.hpp"

namespace chaoscrypt::plugin {

/// Asks for a passphrase or a key file. The passphrase lives only in GTK's entry buffers, which wipe it.
class KeyEntry {
 public:
  /// With `confirm`, the passphrase is typed twice.
  KeyEntry(GtkWidget* box, bool confirm, bool startWithFile);
  KeyEntry(const KeyEntry&) = delete;
  KeyEntry& operator=(const KeyEntry&) = delete;

  /// Throws if what was entered is not a key.
  Key key() const;
  bool usesFile() const { return isTicked(useFile_); }
  void clearPassphrase() const;
  void focus() const;

 private:
  void update() const;
  void browse() const;

  GtkWidget* useFile_ = nullptr;
  GtkWidget* passphrasePage_ = nullptr;
  GtkWidget* passphrase_ = nullptr;
  GtkWidget* confirmation_ = nullptr;
  GtkWidget* reveal_ = nullptr;
  GtkWidget* filePage_ = nullptr;
  GtkWidget* path_ = nullptr;
};

}  // namespace chaoscrypt::plugin
