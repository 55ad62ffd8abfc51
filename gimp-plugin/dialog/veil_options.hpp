// The part of the export dialog that says how a veiled picture shows.
#pragma once

#include "dialog/task_dialog.hpp"
#include "job/picture/hide.hpp"

namespace chaoscrypt::plugin {

class VeilOptionsEntry {
 public:
  /// It starts with `earlier`, by which a decrypted picture was veiled, and without those with the user's
  /// last choices. `repaint` is called when the paint changes.
  VeilOptionsEntry(TaskDialog& dialog, GtkWidget* box, const std::optional<job::HideOptions>& earlier,
                   std::function<void()> repaint);

  void fill(job::HideOptions& options) const;
  void setSensitive(bool sensitive) const;

 private:
  void show(const job::HideOptions& options) const;

  GtkWidget* column_;
  GtkWidget* paint_;
  GtkWidget* quality_;
  GtkWidget* sidecar_;
  std::vector<GtkWidget*> fields_;  ///< As in credits::kPublicFieldNames.
};

}  // namespace chaoscrypt::plugin
