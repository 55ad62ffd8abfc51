#include "dialog/export_dialog.hpp"

#include "chaoscrypt/robust.hpp"
#include "chaoscrypt/veiled.hpp"
#include "core/failure.hpp"
#include "core/translation.hpp"
#include "dialog/key_entry.hpp"
#include "dialog/preview.hpp"
#include "dialog/veil_options.hpp"
#include "editor/memory.hpp"
#include "files/path_text.hpp"

namespace chaoscrypt::plugin {
namespace {

std::string explanation(const Source& source, Form form) {
  switch (form) {
    case Form::Exact:
      return tr(
          "The selection becomes noise, and comes back bit for bit. The file is large, and never opens again "
          "once it is saved as JPEG.");
    case Form::Robust:
      return tr("The selection becomes a pattern, and comes back even after a site has saved it as JPEG.");
    case Form::Veiled:
      break;
  }
  if (source.origin.file) {
    return tr("An ordinary picture with the selection painted over. The key gives back %s, byte for byte.",
              source.origin.name.empty() ? tr("the original file") : fileNameOf(source.origin.name));
  }
  return tr(
      "An ordinary picture with the selection painted over. The key gives back a lossless copy of what is "
      "visible now, since no file holds just that.");
}

class ExportDialog {
 public:
  explicit ExportDialog(const Target& target)
      : target_(target),
        dialog_(tr("Export Encrypted"), tr("_Export")),
        columns_(addRow(dialog_.content())),
        left_(addColumn(columns_, 12)),
        preview_(left_, dialog_, target.image, [this] { reload(); }),
        controls_(addColumn(columns_, 12, true)),
        forms_(addChoice(addColumn(controls_, 2), {tr("To pub_lish or mail (veiled)"), tr("To keep e_xactly"),
                                                   tr("To survive a site's _JPEG (comes back lossy)")})),
        explanation_(controls_, "dialog-information", Note::kNarrow),
        keyEntry_(dialog_, controls_),
        veil_(dialog_, left_, recallVeil(target.image), [this] { refresh(); }),
        file_(dialog_.content(), tr("Sa_ve as:"), tr("Ch_oose..."), GTK_FILE_CHOOSER_ACTION_SAVE),
        warnings_(dialog_.content(), "dialog-warning") {
    gtk_widget_set_visible(forms_[2], static_cast<gboolean>(haveRobust()));
    GtkWidget* options = addColumn(controls_, 2);
    exact_ = addExactBox(options);
    pixelsOnly_ = addPixelsOnlyBox(options);

    dialog_.remember("export-form", forms_);
    file_.setPath(target.file.empty() ? inFolder(g_get_home_dir(), tr("encrypted"))
                                      : withoutExtension(target.file) + '-' + tr("encrypted"));
    for (GtkWidget* form : forms_) {
      connect(form, "toggled", [this, form] {
        if (isTicked(form)) refresh();
      });
    }
    for (GtkWidget* option : {exact_, pixelsOnly_}) connect(option, "toggled", [this] { refresh(); });
    reload();
    keyEntry_.focus();
  }

  Notices run() {
    Notices notices;
    dialog_.run(
        [&](Progress& progress) {
          const Keys keys = keyEntry_.keys();
          const Choices chosen = choices();
          // It is read again, since the user may have painted meanwhile.
          source_.reset();
          Source source = readForExport(target_, progress);
          const std::string path = file_.path();
          requireSuitable(path, chosen.hiding.form, source, keys);
          // An earlier sidecar goes with its picture.
          const bool replace = mayReplace({path, path + kSidecarExtension});
          notices = exportFile(std::move(source), keys, chosen, {path, replace}, progress);
        },
        [this] {
          source_.reset();
          keyEntry_.focus();
        });
    return notices;
  }

 private:
  Choices choices() const {
    Choices chosen;
    chosen.exactRegions = isTicked(exact_);
    job::HideOptions& hiding = chosen.hiding;
    hiding.form = isTicked(forms_[0]) ? Form::Veiled : isTicked(forms_[1]) ? Form::Exact : Form::Robust;
    if (hiding.form == Form::Veiled) veil_.fill(hiding);
    hiding.pixelsOnly = isTicked(pixelsOnly_);
    return chosen;
  }

  void reload() {
    source_.reset();
    refresh();
  }

  /// GTK calls it, so it must not throw.
  void refresh() {
    dialog_.showError("");
    const Choices chosen = choices();
    const Form form = chosen.hiding.form;
    const bool veiled = form == Form::Veiled;
    veil_.setSensitive(veiled);
    try {
      SilentProgress silent;
      if (!source_) source_ = readForExport(target_, silent);
      explanation_.show(explanation(*source_, form));
      file_.setPath(withFittingExtension(file_.path(), form, *source_));
      gtk_widget_set_sensitive(exact_, static_cast<gboolean>(source_->selection.has_value()));
      gtk_widget_set_visible(pixelsOnly_, static_cast<gboolean>(canLeaveOut(*source_, form)));
      const Plan plan = planFor(*source_, Image::copyOf(source_->picture.pixels.view()), chosen);
      Notices warnings = warningsFor(target_, *source_, chosen);
      append(warnings, forecast(*source_, plan, chosen));
      warnings_.show(paragraphs(warnings));
      preview_.show(
          source_->picture, plan.covering.region,
          veiled ? std::optional(plan.covering.paint(chosen.hiding.paint, kThreads)) : std::nullopt);
    } catch (const std::exception& error) {
      preview_.clear();
      dialog_.showError(describe(error));
    }
  }

  Target target_;
  TaskDialog dialog_;
  GtkWidget* columns_;
  GtkWidget* left_;
  Preview preview_;
  GtkWidget* controls_;
  std::vector<GtkWidget*> forms_;
  Note explanation_;
  KeyEntry keyEntry_;
  VeilOptionsEntry veil_;
  FileEntry file_;
  Note warnings_;
  GtkWidget* exact_ = nullptr;
  GtkWidget* pixelsOnly_ = nullptr;
  std::optional<Source> source_;
};

}  // namespace

Result runExportDialog(const Target& target) {
  const Notices notices = ExportDialog(target).run();
  showMessage(tr("Exported"), paragraphs(notices));
  return {target.image, {}};
}

}  // namespace chaoscrypt::plugin
