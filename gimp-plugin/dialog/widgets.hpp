#pragma once

#include <libgimp/gimp.h>
#include <libgimp/gimpui.h>

#include <functional>
#include <string>

/// Building blocks that GTK 2 and GTK 3 have in common. Each widget is shown, and belongs to its box.
namespace chaoscrypt::plugin {

GtkWidget* add(GtkWidget* box, GtkWidget* child, bool expand = false);
GtkWidget* addRow(GtkWidget* box);
GtkWidget* addColumn(GtkWidget* box, int spacing = 6, bool expand = false);
GtkWidget* addTickBox(GtkWidget* box, const char* label, bool ticked, const char* tooltip = nullptr);
bool isTicked(GtkWidget* tickBox);

/// Calls `action` on a signal that has no arguments, for as long as the widget lives.
void connect(GtkWidget* widget, const char* signal, std::function<void()> action);

/// A paragraph with an icon before it. It takes no room while it has no text.
class Note {
 public:
  Note(GtkWidget* box, const char* icon);
  /// Plain text, never markup.
  void show(const std::string& text) const;

 private:
  GtkWidget* row_;
  GtkWidget* label_;
};

}  // namespace chaoscrypt::plugin
