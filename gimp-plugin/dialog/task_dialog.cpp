#include "dialog/task_dialog.hpp"

#include "core/failure.hpp"
#include "core/translation.hpp"

namespace chaoscrypt::plugin {
namespace {

GtkWidget* newDialog(const char* title, const char* firstLabel, GtkResponseType response) {
  GtkWidget* dialog = gimp_dialog_new(title, "chaoscrypt", nullptr, GTK_DIALOG_DESTROY_WITH_PARENT, nullptr,
                                      nullptr, firstLabel, response, nullptr);
  gtk_window_set_resizable(GTK_WINDOW(dialog), FALSE);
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

void TaskDialog::run(const std::function<void(Progress&)>& attempt,
                     const std::function<void()>& afterFailure) {
  while (gimp_dialog_run(GIMP_DIALOG(dialog_)) == GTK_RESPONSE_OK) {
    setBusy(true);
    try {
      attempt(*this);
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
  cancellable_ = true;
  showError("");
  gtk_widget_set_sensitive(content_, static_cast<gboolean>(!busy));
  gtk_dialog_set_response_sensitive(GTK_DIALOG(dialog_), GTK_RESPONSE_OK, static_cast<gboolean>(!busy));
  gtk_dialog_set_response_sensitive(GTK_DIALOG(dialog_), GTK_RESPONSE_CANCEL, TRUE);
  g_object_set(bar_, "fraction", 0.0, "text", " ", nullptr);
}

void showRefusal(const char* title, const std::string& text) {
  GtkWidget* dialog = newDialog(title, tr("_Close"), GTK_RESPONSE_CLOSE);
  Note(addFrame(dialog), "dialog-information").show(text);
  gimp_dialog_run(GIMP_DIALOG(dialog));
  gtk_widget_destroy(dialog);
}

}  // namespace chaoscrypt::plugin
