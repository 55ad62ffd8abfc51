#pragma once

#include <libgimp/gimp.h>
#include <libgimp/gimpui.h>

#include <functional>
#include <string>
#include <vector>

/// Building blocks that GTK 2 and GTK 3 have in common. Each widget is shown, and belongs to its box.
namespace chaoscrypt::plugin {

GtkWidget* add(GtkWidget* box, GtkWidget* child, bool expand = false);
GtkWidget* addRow(GtkWidget* box);
GtkWidget* addColumn(GtkWidget* box, int spacing = 6, bool expand = false);
GtkWidget* addTickBox(GtkWidget* box, const char* label, bool ticked, const char* tooltip = nullptr);
bool isTicked(GtkWidget* tickBox);
void setTicked(GtkWidget* tickBox);

/// In rows of `columns`. None is ticked.
std::vector<GtkWidget*> addTickBoxes(GtkWidget* box, const std::vector<const char*>& labels,
                                     std::size_t columns);

/// A column under a heading.
GtkWidget* addSection(GtkWidget* box, const char* heading);
void addHint(GtkWidget* box, const char* text);

struct Range {
  double least;
  double most;
  double step;
};
/// A spin button, which is in no box yet.
GtkWidget* newNumber(const Range& range, double value);
/// With what has just been typed.
double numberIn(GtkWidget* spinButton);
std::string textIn(GtkWidget* entry);

/// Radio buttons, of which the first is chosen.
std::vector<GtkWidget*> addChoice(GtkWidget* box, const std::vector<const char*>& labels);
std::size_t chosenIn(const std::vector<GtkWidget*>& choice);

/// In a row of its own. The captions of one group get one width.
GtkWidget* addCaptioned(GtkWidget* box, const char* caption, GtkWidget* child,
                        GtkSizeGroup* captions = nullptr);
GtkWidget* addEntry(GtkWidget* box, const char* caption, GtkSizeGroup* captions = nullptr);

/// Calls `action` on a signal that has no arguments, for as long as the object lives. It must not throw.
void connect(gpointer object, const char* signal, std::function<void()> action);

/// A paragraph with an icon before it. It takes no room while it has no text.
class Note {
 public:
  /// In characters.
  static constexpr int kWide = 64;
  static constexpr int kNarrow = 48;

  Note(GtkWidget* box, const char* icon, int columns = kWide);
  /// Plain text, never markup. `icon` stands in for the usual one.
  void show(const std::string& text, const char* icon = nullptr) const;

 private:
  const char* usualIcon_;
  GtkWidget* row_;
  GtkWidget* icon_;
  GtkWidget* label_;
};

}  // namespace chaoscrypt::plugin
