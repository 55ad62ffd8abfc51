#include "dialog/encrypt_dialog.hpp"

#include "chaoscrypt/robust.hpp"
#include "core/failure.hpp"
#include "core/translation.hpp"
#include "dialog/key_entry.hpp"
#include "dialog/preview.hpp"
#include "editor/origin.hpp"

namespace chaoscrypt::plugin {
namespace {

const char* advice(PixelFormat format, Form form) {
  if (form == Form::Robust) return tr("Export the result as JPEG at quality 90, or as PNG.");
  if (format.sample == Sample::U8 || format.sample == Sample::U16)
    return tr(
        "Export the result as PNG, never as JPEG. Export Encrypted writes and checks the file for you.");
  // Without that option, GIMP multiplies a TIFF's colours by their alpha.
  return format.hasAlpha()
             ? tr("Export the result as TIFF, and let it save the color values from transparent pixels.")
             : tr("Export the result as TIFF.");
}

class EncryptDialog {
 public:
  EncryptDialog(const Target& target, bool robust)
      : target_(target),
        dialog_(tr("Encrypt"), tr("_Encrypt")),
        columns_(addRow(dialog_.content())),
        preview_(columns_, dialog_, target.image, [this] { reload(); }),
        controls_(addColumn(columns_, 12, true)),
        keyEntry_(dialog_, controls_),
        advice_(dialog_.content(), "dialog-information"),
        warnings_(dialog_.content(), "dialog-warning") {
    const Choices defaults;
    GtkWidget* options = addColumn(controls_, 2);
    exact_ = addExactBox(options);
    inPlace_ = addTickBox(options, tr("Encrypt this layer _in place"), defaults.inPlace,
                          tr("Otherwise the result is a new, flat image of what is visible."));
    robust_ = addTickBox(options, tr("Survive _JPEG (comes back lossy)"), false,
                         tr("For sites and chat programs that save a picture again as JPEG."));
    gtk_widget_set_visible(robust_, static_cast<gboolean>(haveRobust()));
    coverHidden_ = addTickBox(
        options, tr("Also cover the colours under _transparent pixels"), defaults.coverHiddenColours,
        tr("Transparent pixels outside the selection still hold colours. Unless they are covered, an export "
           "either loses them or leaves them for anyone to read."));

    pixelsOnly_ = addPixelsOnlyBox(options);
    consent_ =
        addTickBox(dialog_.content(), tr("I understand that _overwriting would destroy that file"), false);

    dialog_.remember("encrypt-in-place", inPlace_, "active");
    dialog_.remember("encrypt-robust", robust_, "active");
    dialog_.remember("encrypt-hidden-colours", coverHidden_, "active");
    if (robust) setTicked(robust_);
    for (GtkWidget* option : {exact_, robust_, coverHidden_, pixelsOnly_})
      connect(option, "toggled", [this] { refresh(); });
    connect(inPlace_, "toggled", [this] { reload(); });
    reload();
  }

  Result run() {
    Result result;
    dialog_.run(
        [&](Progress& progress) {
          const Keys keys = keyEntry_.keys();
          const Choices chosen = choices();
          if (!danger(chosen).empty() && !isTicked(consent_)) {
            gtk_widget_show(consent_);
            throw Failure(tr("Confirm that you have read the warning, or do not work in place."));
          }
          // It is read again, since the user may have painted meanwhile.
          source_.reset();
          result = encryptSource(target_, readForEncrypting(target_, chosen.inPlace, progress), keys, chosen,
                                 progress);
        },
        [this] { keyEntry_.focus(); });
    return result;
  }

 private:
  Choices choices() const {
    Choices chosen;
    chosen.inPlace = isTicked(inPlace_);
    chosen.exactRegions = isTicked(exact_);
    chosen.hiding.pixelsOnly = isTicked(pixelsOnly_);
    chosen.coverHiddenColours = isTicked(coverHidden_);
    chosen.hiding.form = isTicked(robust_) ? Form::Robust : Form::Exact;
    return chosen;
  }

  std::string danger(const Choices& chosen) const {
    return chosen.inPlace ? overwriteWarning(target_.image, chosen.hiding.form) : "";
  }

  void reload() {
    source_.reset();
    refresh();
  }

  /// GTK calls it, so it must not throw.
  void refresh() {
    dialog_.showError("");
    warnings_.show("");
    try {
      const Choices chosen = choices();
      const std::string warning = danger(chosen);
      gtk_widget_set_visible(consent_, static_cast<gboolean>(!warning.empty()));
      SilentProgress silent;
      if (!source_) source_ = readForEncrypting(target_, chosen.inPlace, silent);
      const Plan plan = planFor(*source_, Image::copyOf(source_->picture.pixels.view()), chosen);
      Notices warnings = warningsFor(target_, *source_, chosen);
      append(warnings, forecast(*source_, plan, chosen));
      if (!warning.empty()) warnings.push_back(warning);
      warnings_.show(paragraphs(warnings));
      preview_.show(source_->picture, plan.covering.region);
      advice_.show(advice(source_->picture.pixels.info().format, chosen.hiding.form));
      gtk_widget_set_sensitive(exact_, static_cast<gboolean>(source_->selection.has_value()));
      gtk_widget_set_visible(coverHidden_, static_cast<gboolean>(plan.hasHiddenColours));
      gtk_widget_set_visible(pixelsOnly_, static_cast<gboolean>(canLeaveOut(*source_, chosen.hiding.form)));
    } catch (const std::exception& error) {
      preview_.clear();
      gtk_widget_hide(coverHidden_);
      gtk_widget_hide(pixelsOnly_);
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
  GtkWidget* exact_ = nullptr;
  GtkWidget* pixelsOnly_ = nullptr;
  GtkWidget* inPlace_ = nullptr;
  GtkWidget* robust_ = nullptr;
  GtkWidget* coverHidden_ = nullptr;
  GtkWidget* consent_ = nullptr;
  std::optional<Source> source_;
};

}  // namespace

Result runEncryptDialog(const Target& target, bool robust) {
  return EncryptDialog(target, robust).run();
}

}  // namespace chaoscrypt::plugin
