#include "dialog/widgets.hpp"

#include <algorithm>

#include "editor/owned.hpp"

namespace chaoscrypt::plugin {
namespace {

GtkWidget* newBox(GtkOrientation orientation, int spacing) {
#if GTK_MAJOR_VERSION == 2
  return orientation == GTK_ORIENTATION_HORIZONTAL ? gtk_hbox_new(FALSE, spacing)
                                                   : gtk_vbox_new(FALSE, spacing);
#else
  return gtk_box_new(orientation, spacing);
#endif
}

}  // namespace

GtkWidget* add(GtkWidget* box, GtkWidget* child, bool expand) {
  gtk_box_pack_start(GTK_BOX(box), child, static_cast<gboolean>(expand), TRUE, 0);
  gtk_widget_show(child);
  return child;
}

GtkWidget* addRow(GtkWidget* box) {
  return add(box, newBox(GTK_ORIENTATION_HORIZONTAL, 12));
}

GtkWidget* addColumn(GtkWidget* box, int spacing, bool expand) {
  return add(box, newBox(GTK_ORIENTATION_VERTICAL, spacing), expand);
}

GtkWidget* addTickBox(GtkWidget* box, const char* label, bool ticked, const char* tooltip) {
  GtkWidget* tickBox = add(box, gtk_check_button_new_with_mnemonic(label));
  gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(tickBox), static_cast<gboolean>(ticked));
  gtk_widget_set_tooltip_text(tickBox, tooltip);
  return tickBox;
}

bool isTicked(GtkWidget* tickBox) {
  return gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(tickBox)) != FALSE;
}

void setTicked(GtkWidget* tickBox) {
  gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(tickBox), TRUE);
}

std::vector<GtkWidget*> addTickBoxes(GtkWidget* box, const std::vector<const char*>& labels,
                                     std::size_t columns) {
  const Owned<GtkSizeGroup> widths(gtk_size_group_new(GTK_SIZE_GROUP_HORIZONTAL));
  GtkWidget* rows = addColumn(box, 0);
  GtkWidget* row = nullptr;
  std::vector<GtkWidget*> boxes;
  for (const char* label : labels) {
    if (boxes.size() % columns == 0) row = add(rows, newBox(GTK_ORIENTATION_HORIZONTAL, 4));
    boxes.push_back(addTickBox(row, label, false));
    gtk_size_group_add_widget(widths.get(), boxes.back());
  }
  return boxes;
}

GtkWidget* addSection(GtkWidget* box, const char* heading) {
  GtkWidget* column = newBox(GTK_ORIENTATION_VERTICAL, 4);
  gtk_container_add(GTK_CONTAINER(add(box, gimp_frame_new(heading))), column);
  gtk_widget_show(column);
  return column;
}

void addHint(GtkWidget* box, const char* text) {
  g_object_set(add(box, gtk_label_new(text)), "xalign", 0.0, nullptr);
}

GtkWidget* newNumber(const Range& range, double value) {
  GtkWidget* number = gtk_spin_button_new_with_range(range.least, range.most, range.step);
  gtk_spin_button_set_value(GTK_SPIN_BUTTON(number), value);
  g_object_set(number, "activates-default", TRUE, "width-chars", 5, nullptr);
  return number;
}

double numberIn(GtkWidget* spinButton) {
  gtk_spin_button_update(GTK_SPIN_BUTTON(spinButton));
  return gtk_spin_button_get_value(GTK_SPIN_BUTTON(spinButton));
}

std::string textIn(GtkWidget* entry) {
  return gtk_entry_get_text(GTK_ENTRY(entry));
}

std::vector<GtkWidget*> addChoice(GtkWidget* box, const std::vector<const char*>& labels) {
  std::vector<GtkWidget*> choice;
  for (const char* label : labels) {
    GtkRadioButton* group = choice.empty() ? nullptr : GTK_RADIO_BUTTON(choice.front());
    choice.push_back(add(box, gtk_radio_button_new_with_mnemonic_from_widget(group, label)));
  }
  return choice;
}

std::size_t chosenIn(const std::vector<GtkWidget*>& choice) {
  // While the choice changes, GTK has none ticked.
  return (std::find_if(choice.begin(), choice.end(), isTicked) - choice.begin()) % choice.size();
}

GtkWidget* addCaptioned(GtkWidget* box, const char* caption, GtkWidget* child, GtkSizeGroup* captions) {
  GtkWidget* row = addRow(box);
  GtkWidget* label = add(row, gtk_label_new_with_mnemonic(caption));
  g_object_set(label, "xalign", 0.0, "mnemonic-widget", child, nullptr);
  if (captions != nullptr) gtk_size_group_add_widget(captions, label);
  return add(row, child, true);
}

GtkWidget* addEntry(GtkWidget* box, const char* caption, GtkSizeGroup* captions) {
  GtkWidget* entry = addCaptioned(box, caption, gtk_entry_new(), captions);
  gtk_entry_set_activates_default(GTK_ENTRY(entry), TRUE);
  return entry;
}

void connect(gpointer object, const char* signal, std::function<void()> action) {
  using Action = std::function<void()>;
  void (*const call)(gpointer, gpointer) = [](gpointer, gpointer data) { (*static_cast<Action*>(data))(); };
  g_signal_connect_data(
      object, signal, G_CALLBACK(call), new Action(std::move(action)),
      [](gpointer data, GClosure*) { delete static_cast<Action*>(data); }, GConnectFlags{});
}

Note::Note(GtkWidget* box, const char* icon, int columns)
    : usualIcon_(icon),
      row_(addRow(box)),
      icon_(add(row_, gtk_image_new())),
      label_(add(row_, gtk_label_new(nullptr), true)) {
  g_object_set(label_, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "xalign", 0.0, "width-chars", columns,
               "max-width-chars", columns, nullptr);
  gtk_widget_hide(row_);
}

void Note::show(const std::string& text, const char* icon) const {
  gtk_image_set_from_icon_name(GTK_IMAGE(icon_), icon != nullptr ? icon : usualIcon_,
                               GTK_ICON_SIZE_LARGE_TOOLBAR);
  gtk_label_set_text(GTK_LABEL(label_), validText(text).c_str());
  gtk_widget_set_visible(row_, static_cast<gboolean>(!text.empty()));
}

}  // namespace chaoscrypt::plugin
