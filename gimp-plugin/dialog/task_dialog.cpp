#include "dialog/task_dialog.hpp"

#include "core/failure.hpp"
#include "core/translation.hpp"
#include "editor/owned.hpp"
#include "editor/parasites.hpp"
#include "files/output_file.hpp"

namespace chaoscrypt::plugin {
namespace {

constexpr const char* kMemoryPrefix = "chaoscrypt-";

GtkWidget* newDialog(const char* title, const char* firstLabel, GtkResponseType response) {
  GtkWidget* dialog = gimp_dialog_new(title, "chaoscrypt", nullptr, GTK_DIALOG_DESTROY_WITH_PARENT, nullptr,
                                      nullptr, firstLabel, response, nullptr);
  gtk_window_set_resizable(GTK_WINDOW(dialog), FALSE);
  // Only among the plug-in's windows: GIMP's own stay usable.
  gtk_window_set_modal(GTK_WINDOW(dialog), TRUE);
  gimp_window_set_transient(GTK_WINDOW(dialog));
  return dialog;
}

GtkWidget* addFrame(GtkWidget* dialog) {
  GtkWidget* frame = addColumn(gtk_dialog_get_content_area(GTK_DIALOG(dialog)), 12);
  gtk_container_set_border_width(GTK_CONTAINER(frame), 12);
  return frame;
}

}  // namespace

TaskDialog::TaskDialog(const char* title, const char* actionLabel)
    : dialog_(newDialog(title, tr("_Cancel"), GTK_RESPONSE_CANCEL)),
      frame_(addFrame(dialog_)),
      content_(addColumn(frame_, 12)),
      error_(frame_, "dialog-error"),
      bar_(add(frame_, gtk_progress_bar_new())) {
  gimp_dialog_add_button(GIMP_DIALOG(dialog_), actionLabel, GTK_RESPONSE_OK);
  gtk_dialog_set_default_response(GTK_DIALOG(dialog_), GTK_RESPONSE_OK);
  g_object_set(bar_, "show-text", TRUE, "text", " ", nullptr);

  void (*const onResponse)(GtkDialog*, gint, TaskDialog*) = [](GtkDialog*, gint response, TaskDialog* self) {
    if (response != GTK_RESPONSE_OK && self->cancellable_) self->cancelled_ = true;
  };
  g_signal_connect(dialog_, "response", G_CALLBACK(onResponse), this);
  // Closing the window cancels; the widgets must outlive the work.
  g_signal_connect(dialog_, "delete-event", G_CALLBACK(gtk_true), nullptr);
}

TaskDialog::~TaskDialog() {
  gtk_widget_destroy(dialog_);
}

void TaskDialog::relabel(const char* actionLabel) const {
  gtk_button_set_label(GTK_BUTTON(gtk_dialog_get_widget_for_response(GTK_DIALOG(dialog_), GTK_RESPONSE_OK)),
                       actionLabel);
}

void TaskDialog::remember(const char* name, gpointer object, const char* property) {
  const std::string key = kMemoryPrefix + std::string(name);
  const bool isText =
      g_object_class_find_property(G_OBJECT_GET_CLASS(object), property)->value_type == G_TYPE_STRING;
  if (const std::optional<std::string> value = recall(key)) {
    isText ? g_object_set(object, property, value->c_str(), nullptr)
           : g_object_set(object, property, static_cast<gint>(g_ascii_strtoll(value->c_str(), nullptr, 10)),
                          nullptr);
  }
  memories_.emplace_back([=] {
    gchar* text = nullptr;
    gint number = 0;
    g_object_get(object, property, isText ? static_cast<gpointer>(&text) : &number, nullptr);
    plugin::remember(key, isText ? OwnedText(text).get() : std::to_string(number));
  });
}

void TaskDialog::remember(const char* name, const std::vector<GtkWidget*>& choice) {
  for (std::size_t i = 0; i < choice.size(); ++i)
    remember((name + std::to_string(i)).c_str(), choice[i], "active");
}

void TaskDialog::run(const std::function<void(Progress&)>& attempt,
                     const std::function<void()>& afterFailure) {
  while (gimp_dialog_run(GIMP_DIALOG(dialog_)) == GTK_RESPONSE_OK) {
    setBusy(true);
    try {
      attempt(*this);
      for (const auto& store : memories_) store();
      return;
    } catch (const Cancelled&) {
      throw;
    } catch (const std::exception& error) {
      setBusy(false);
      afterFailure();
      showError(describe(error));
    }
  }
  throw Cancelled();
}

void TaskDialog::begin(const char* step) {
  gtk_progress_bar_set_text(GTK_PROGRESS_BAR(bar_), step);
  advance(0);
}

void TaskDialog::advance(double fraction) {
  if (fraction == kPulse) {
    gtk_progress_bar_pulse(GTK_PROGRESS_BAR(bar_));
  } else {
    gtk_progress_bar_set_fraction(GTK_PROGRESS_BAR(bar_), fraction);
  }
  while (gtk_events_pending() != FALSE) gtk_main_iteration();
  if (cancelled_) throw Cancelled();
}

void TaskDialog::forbidCancel() {
  cancellable_ = false;
  gtk_dialog_set_response_sensitive(GTK_DIALOG(dialog_), GTK_RESPONSE_CANCEL, FALSE);
}

void TaskDialog::setBusy(bool busy) {
  busy_ = busy;
  cancellable_ = true;
  showError("");
  gtk_widget_set_sensitive(content_, static_cast<gboolean>(!busy));
  gtk_dialog_set_response_sensitive(GTK_DIALOG(dialog_), GTK_RESPONSE_OK, static_cast<gboolean>(!busy));
  gtk_dialog_set_response_sensitive(GTK_DIALOG(dialog_), GTK_RESPONSE_CANCEL, TRUE);
  g_object_set(bar_, "fraction", 0.0, "text", " ", nullptr);
}

void showMessage(const char* title, const std::string& text, const std::string& line) {
  GtkWidget* dialog = newDialog(title, tr("_Close"), GTK_RESPONSE_CLOSE);
  gtk_dialog_set_default_response(GTK_DIALOG(dialog), GTK_RESPONSE_CLOSE);
  GtkWidget* frame = addFrame(dialog);
  Note(frame, "dialog-information").show(text);
  if (!line.empty()) {
    GtkWidget* entry = add(frame, gtk_entry_new());
    g_object_set(entry, "text", line.c_str(), "editable", FALSE, "activates-default", TRUE, nullptr);
    gtk_widget_grab_focus(entry);
    gtk_editable_select_region(GTK_EDITABLE(entry), 0, -1);
  }
  gimp_dialog_run(GIMP_DIALOG(dialog));
  gtk_widget_destroy(dialog);
}

bool mayReplace(const std::vector<std::string>& paths) {
  std::string text;
  for (const std::string& path : paths) {
    if (isTaken(path)) text += tr("%s already exists.", path) + '\n';
  }
  if (text.empty()) return false;
  GtkWidget* dialog = newDialog(tr("Replace the File"), tr("_Keep It"), GTK_RESPONSE_CANCEL);
  gimp_dialog_add_button(GIMP_DIALOG(dialog), tr("_Replace"), GTK_RESPONSE_ACCEPT);
  gtk_dialog_set_default_response(GTK_DIALOG(dialog), GTK_RESPONSE_CANCEL);
  Note(addFrame(dialog), "dialog-warning").show(text + tr("If you replace it, all that it holds is lost."));
  const gint response = gimp_dialog_run(GIMP_DIALOG(dialog));
  gtk_widget_destroy(dialog);
  if (response != GTK_RESPONSE_ACCEPT) throw Failure(tr("Nothing was written. Choose another name."));
  return true;
}

void addButton(GtkWidget* box, const char* label, std::function<void()> action) {
  connect(add(box, gtk_button_new_with_mnemonic(label)), "clicked", [action = std::move(action)] {
    try {
      action();
    } catch (const Cancelled&) {
      return;
    } catch (const std::exception& error) {
      showMessage(tr("Encryption"), describe(error));
    }
  });
}

}  // namespace chaoscrypt::plugin
