#include "dialog/select_dialog.hpp"

#include "core/failure.hpp"
#include "core/translation.hpp"
#include "detect/text_kinds.hpp"
#include "dialog/file_entry.hpp"
#include "dialog/model_dialog.hpp"
#include "dialog/task_dialog.hpp"
#include "editor/finding.hpp"
#include "editor/owned.hpp"

namespace chaoscrypt::plugin {
namespace {

/// More than a face gets by itself, which is why people set one.
constexpr double kFirstMarginPercent = 25;

/// A number that takes the place of each finder's own while its box is ticked. Changing it ticks the box.
class Override {
 public:
  Override(GtkWidget* box, const char* label, const char* hint, const Range& range, double usual,
           GtkSizeGroup* captions) {
    GtkWidget* row = addRow(box);
    tick_ = addTickBox(row, label, false);
    gtk_size_group_add_widget(captions, tick_);
    number_ = add(row, newNumber(range, usual));
    addHint(row, hint);
  }

  void attachTo(TaskDialog& dialog, const std::string& name) const {
    dialog.remember(name.c_str(), number_, "text");
    numberIn(number_);
    dialog.remember((name + "-set").c_str(), tick_, "active");
    // GTK writes the same text again when it shows the field.
    connect(number_, "changed", [tick = tick_, number = number_, first = textIn(number_)] {
      if (gtk_widget_has_focus(number) != FALSE && textIn(number) != first) setTicked(tick);
    });
    connect(number_, "value-changed", [tick = tick_] { setTicked(tick); });
  }

  std::optional<double> value() const {
    return isTicked(tick_) ? std::optional(numberIn(number_)) : std::nullopt;
  }

 private:
  GtkWidget* tick_;
  GtkWidget* number_;
};

class SelectDialog {
 public:
  explicit SelectDialog(const Target& target) : target_(target), dialog_(tr("Select Faces"), tr("_Select")) {
    const Owned<GtkSizeGroup> captions(gtk_size_group_new(GTK_SIZE_GROUP_HORIZONTAL));
    things_ =
        addTickBoxes(addSection(dialog_.content(), tr("Look for")),
                     {tr("_Faces"), tr("Number _plates"), tr("Whole p_eople"), tr("_Any lettering")}, 4);
    setTicked(things_.front());
    dialog_.remember("select-things", things_);
    addText(addSection(dialog_.content(), tr("Read the text, and look for")), captions.get());
    addDetector(addSection(dialog_.content(), tr("A detector of your own")), captions.get());

    GtkWidget* settings = addSection(dialog_.content(), tr("In place of each finder's own"));
    threshold_.emplace(settings, tr("T_hreshold:"), tr("A lower one misses less, and marks more by mistake."),
                       Range{0.05, 1, 0.05}, detect::kFaceThreshold, captions.get());
    threshold_->attachTo(dialog_, "select-threshold");
    margin_.emplace(settings, tr("_Margin:"), tr("Percent of a thing's size, on each side."),
                    Range{0, 100 * detect::kMostMargin, 1}, kFirstMarginPercent, captions.get());
    margin_->attachTo(dialog_, "select-margin");
    Note(dialog_.content(), "dialog-information")
        .show(tr("To keep a person visible, hold Ctrl afterwards and drag around their oval with a selection "
                 "tool. "
                 "To add a missed face, hold Shift and drag with the Ellipse Select tool."));
  }

  Result run() {
    Result result;
    dialog_.run(
        [&](Progress& progress) {
          const detect::Sought wanted = sought();
          detect::FindSettings settings;
          settings.threshold = threshold_->value();
          if (const std::optional<double> percent = margin_->value()) settings.margin = *percent / 100;
          // Trying first spares a download that would be of no use, as without ONNX Runtime.
          try {
            result = selectFound(target_, wanted, settings, progress);
          } catch (const detect::MissingModel&) {
            for (const detect::Model* model : missingModels(wanted)) provide(*model);
            result = selectFound(target_, wanted, settings, progress);
          }
        },
        [this] { gtk_widget_grab_focus(things_.front()); });
    return result;
  }

 private:
  void addText(GtkWidget* box, GtkSizeGroup* captions) {
    std::vector<const char*> labels;
    labels.reserve(detect::kTextKinds.size());
    for (const detect::TextKind& kind : detect::kTextKinds) labels.push_back(kind.label);
    kinds_ = addTickBoxes(box, labels, 4);
    dialog_.remember("select-kinds", kinds_);
    // It is not remembered, since it may be the very name or number that is to be hidden.
    pattern_ = addEntry(box, tr("Pa_ttern:"), captions);
    gtk_widget_set_tooltip_text(pattern_, tr("A word, or a regular expression in Perl's syntax."));
    language_ = addEntry(box, tr("_Language:"), captions);
    gtk_entry_set_text(GTK_ENTRY(language_), "eng");
    gtk_widget_set_tooltip_text(language_, tr("As Tesseract names them, such as eng+deu."));
    dialog_.remember("select-language", language_, "text");
  }

  void addDetector(GtkWidget* box, GtkSizeGroup* captions) {
    detector_.emplace(box, tr("O_NNX file:"), tr("_Browse..."), GTK_FILE_CHOOSER_ACTION_OPEN, captions);
    gtk_widget_set_tooltip_text(detector_->entry(), tr("An Ultralytics or YOLOX model."));
    dialog_.remember("select-detector", detector_->entry(), "text");
    classes_ = addEntry(box, tr("_Only classes:"), captions);
    gtk_widget_set_tooltip_text(classes_, tr("Names or numbers, with commas between them. Empty for all."));
    dialog_.remember("select-classes", classes_, "text");
  }

  detect::Sought sought() const {
    detect::Sought sought;
    sought.faces = isTicked(things_[0]);
    sought.plates = isTicked(things_[1]);
    sought.people = isTicked(things_[2]);
    sought.anyText = isTicked(things_[3]);
    for (std::size_t i = 0; i < kinds_.size(); ++i) {
      if (isTicked(kinds_[i])) sought.textKinds.emplace_back(detect::kTextKinds.at(i).name);
    }
    if (!textIn(pattern_).empty()) sought.patterns = {textIn(pattern_)};
    if (sought.readsText()) sought.language = textIn(language_);
    sought.detector = detector_->path();
    sought.classes = namesIn(textIn(classes_));
    return sought;
  }

  static void provide(const detect::Model& model) try { runModelDialog(model); } catch (const Cancelled&) {
    throw Failure(tr("Nothing was selected, since the search needs the model \"%s\".", model.name));
  }

  Target target_;
  TaskDialog dialog_;
  std::vector<GtkWidget*> things_;
  std::vector<GtkWidget*> kinds_;  ///< As in detect::kTextKinds.
  GtkWidget* pattern_ = nullptr;
  GtkWidget* language_ = nullptr;
  std::optional<FileEntry> detector_;
  GtkWidget* classes_ = nullptr;
  std::optional<Override> threshold_;
  std::optional<Override> margin_;
};

}  // namespace

Result runSelectDialog(const Target& target) {
  return SelectDialog(target).run();
}

}  // namespace chaoscrypt::plugin
