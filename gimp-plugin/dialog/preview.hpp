#pragma once

#include "api.hpp"
#include "chaoscrypt/paint.hpp"
#include "core/encryption.hpp"
#include "dialog/task_dialog.hpp"

namespace chaoscrypt::plugin {

/// A small picture of the result.
class Preview {
 public:
  /// Calls `reload` when the user comes back to the dialog with something else selected.
  Preview(GtkWidget* box, const TaskDialog& dialog, api::Document image, std::function<void()> reload);
  Preview(const Preview&) = delete;
  Preview& operator=(const Preview&) = delete;

  /// With the paint itself where it will be covered, and without any with noise.
  void show(const Picture& picture, const Region& covered,
            const std::optional<PaintOptions>& paint = std::nullopt) const;
  void clear() const;

 private:
  void noticeSelection();

  const TaskDialog& dialog_;
  api::Document document_;
  std::function<void()> reload_;
  std::optional<Region> selection_;
  GtkWidget* image_;
  GtkWidget* caption_;
};

/// The tick boxes for Choices::exactRegions and HideOptions::pixelsOnly.
GtkWidget* addExactBox(GtkWidget* box);
GtkWidget* addPixelsOnlyBox(GtkWidget* box);

/// What the job will report, as far as that is known before it runs.
Notices forecast(const Source& source, const Plan& plan, const Choices& choices);

}  // namespace chaoscrypt::plugin
