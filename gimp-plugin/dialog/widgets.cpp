#include "dialog/widgets.hpp"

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

void connect(GtkWidget* widget, const char* signal, std::function<void()> action) {
  using Action = std::function<void()>;
  void (*const call)(GtkWidget*, gpointer) = [](GtkWidget*, gpointer data) {
    (*static_cast<Action*>(data))();
  };
  g_signal_connect_data(
      widget, signal, G_CALLBACK(call), new Action(std::move(action)),
      [](gpointer data, GClosure*) { delete static_cast<Action*>(data); }, GConnectFlags{});
}

Note::Note(GtkWidget* box, const char* icon) : row_(addRow(box)), label_(gtk_label_new(nullptr)) {
  add(row_, gtk_image_new_from_icon_name(icon, GTK_ICON_SIZE_LARGE_TOOLBAR));
  add(row_, label_, true);
  constexpr int kColumns = 64;
  g_object_set(label_, "wrap", TRUE, "xalign", 0.0, "width-chars", kColumns, "max-width-chars", kColumns,
               nullptr);
  gtk_widget_hide(row_);
}

void Note::show(const std::string& text) const {
  // A file's name in a message can be in any encoding.
  gchar* valid = g_utf8_make_valid(text.c_str(), -1);
  gtk_label_set_text(GTK_LABEL(label_), valid);
  g_free(valid);
  gtk_widget_set_visible(row_, static_cast<gboolean>(!text.empty()));
}

}  // namespace chaoscrypt::plugin
