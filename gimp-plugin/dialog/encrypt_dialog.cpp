#include "dialog/encrypt_dialog.hpp"

#include <array>

#include "chaoscrypt/robust.hpp"
#include "core/failure.hpp"
#include "core/translation.hpp"
#include "dialog/key_entry.hpp"
#include "dialog/preview.hpp"
#include "dialog/task_dialog.hpp"
#include "editor/in_place.hpp"

namespace chaoscrypt::plugin {
namespace {

const char* advice(PixelFormat format, Form form) {
  if (form == Form::Robust)
    return tr("Export the result as JPEG at quality 90, or as PNG. A lost passphrase cannot be recovered.");
  if (format.sample == Sample::U8 || format.sample == Sample::U16)
    return tr("Export the result as PNG. A lost passphrase cannot be recovered.");
  // Without that option, GIMP multiplies a TIFF's colours by their alpha.
  return format.hasAlpha()
             ? tr("Export the result as TIFF, and let it save the color values from transparent "
                  "pixels. A lost passphrase cannot be recovered.")
             : tr("Export the result as TIFF. A lost passphrase cannot be recovered.");
}

/// Enough to tell that the user has selected something else while the dialog was open.
std::array<gint, 5> selectionOutline(api::Document image) {
  std::array<gint, 5> outline{};
  auto& [any, left, top, right, bottom] = outline;
  gimp_selection_bounds(image, &any, &left, &top, &right, &bottom);
  return outline;
}

class EncryptDialog {
 public:
  EncryptDialog(const Target& target, Form form)
      : target_(target),
        dialog_(tr("Encrypt"), tr("_Encrypt")),
        columns_(addRow(dialog_.content())),
        preview_(columns_),
        controls_(addColumn(columns_, 12, true)),
        keyEntry_(controls_, true, false),
        advice_(dialog_.content(), "dialog-information"),
        warnings_(dialog_.content(), "dialog-warning") {
    const Choices defaults;
    GtkWidget* options = addColumn(controls_, 2);
    snap_ = addTickBox(options, tr("_Snap the selection outward"), defaults.snap,
                       tr("Covers whole squares of 16 pixels, so that the outline gives nothing away."));
    inPlace_ = addTickBox(options, tr("Encrypt this layer _in place"), defaults.inPlace,
                          tr("Otherwise the result is a new, flat image of what is visible."));
    robust_ = addTickBox(options, tr("Survive _JPEG (comes back lossy)"), form == Form::Robust,
                         tr("For sites and chat programs that save a picture again as JPEG."));
    gtk_widget_set_visible(robust_, static_cast<gboolean>(haveRobust()));
    coverHidden_ = addTickBox(
        options, tr("Also cover the colours under _transparent pixels"), defaults.coverHiddenColours,
        tr("Transparent pixels outside the selection still hold colours. Unless they are covered, an export "
           "either loses them or leaves them for anyone to read."));

    for (GtkWidget* option : {snap_, robust_, coverHidden_})
      connect(option, "toggled", [this] { refresh(); });
    connect(inPlace_, "toggled", [this] { reload(); });
    gboolean (*const onFocus)(GtkWidget*, GdkEvent*, EncryptDialog*) = [](GtkWidget*, GdkEvent*,
                                                                          EncryptDialog* self) {
      if (!self->busy_ && selectionOutline(self->target_.image) != self->outline_) self->reload();
      return gboolean{FALSE};
    };
    g_signal_connect(dialog_.window(), "focus-in-event", G_CALLBACK(onFocus), this);
    reload();
  }

  Result run() {
    Result result;
    dialog_.run(
        [&](Progress& progress) {
          busy_ = true;
          const Key key = keyEntry_.key();
          // It is read again, since the user may have painted meanwhile.
          source_.reset();
          result = encryptTarget(target_, key, choices(), progress);
        },
        [this] {
          busy_ = false;
          keyEntry_.focus();
        });
    return result;
  }

 private:
  Choices choices() const {
    Choices chosen;
    chosen.inPlace = isTicked(inPlace_);
    chosen.snap = isTicked(snap_);
    chosen.coverHiddenColours = isTicked(coverHidden_);
    chosen.form = isTicked(robust_) ? Form::Robust : Form::Exact;
    return chosen;
  }

  void reload() {
    source_.reset();
    refresh();
  }

  /// GTK calls it, so it must not throw.
  void refresh() {
    outline_ = selectionOutline(target_.image);
    dialog_.showError("");
    warnings_.show("");
    try {
      const Choices chosen = choices();
      if (chosen.inPlace) requireReplaceable(target_);
      Notices warnings = chosen.inPlace ? inPlaceWarnings(target_) : Notices();
      if (chosen.form == Form::Robust) {
        warnings.emplace_back(
            tr("The covered pixels come back lossy, and the metadata not at all: keep the "
               "original. The result must not be resized or cropped."));
      }
      warnings_.show(paragraphs(warnings));
      SilentProgress silent;
      if (!source_) source_ = readSource(target_, chosen.inPlace, silent);
      const Coverage covered = coverage(*source_, chosen);
      preview_.show(source_->picture, covered.region);
      advice_.show(advice(source_->picture.pixels.info().format, chosen.form));
      gtk_widget_set_sensitive(snap_,
                               static_cast<gboolean>(source_->selection && chosen.form == Form::Exact));
      gtk_widget_set_visible(coverHidden_, static_cast<gboolean>(covered.hasHiddenColours));
    } catch (const std::exception& error) {
      preview_.clear();
      gtk_widget_hide(coverHidden_);
      dialog_.showError(describe(error));
    }
  }

  Target target_;
  TaskDialog dialog_;
  GtkWidget* columns_;
  Preview preview_;
  GtkWidget* controls_;
  KeyEntry keyEntry_;
  Note advice_;
  Note warnings_;
  GtkWidget* snap_ = nullptr;
  GtkWidget* inPlace_ = nullptr;
  GtkWidget* robust_ = nullptr;
  GtkWidget* coverHidden_ = nullptr;
  std::optional<Source> source_;
  std::array<gint, 5> outline_{};
  bool busy_ = false;
};

}  // namespace

Result runEncryptDialog(const Target& target, Form form) {
  return EncryptDialog(target, form).run();
}

}  // namespace chaoscrypt::plugin
