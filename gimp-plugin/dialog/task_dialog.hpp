#pragma once

#include <functional>
#include <string>

#include "core/progress.hpp"
#include "dialog/widgets.hpp"

namespace chaoscrypt::plugin {

/// A dialog that stays open while its work runs, and after that work has failed.
class TaskDialog : private Progress {
 public:
  TaskDialog(const char* title, const char* actionLabel);
  TaskDialog(const TaskDialog&) = delete;
  TaskDialog& operator=(const TaskDialog&) = delete;
  ~TaskDialog() override;

  GtkWidget* window() const { return dialog_; }
  GtkWidget* content() const { return content_; }
  /// The button that starts the work takes another label.
  void relabel(const char* actionLabel) const;
  void showError(const std::string& text) const { error_.show(text); }
  bool isBusy() const { return busy_; }

  /// Gives a property the value that it had when the work last succeeded, while GIMP runs. It is a text, a
  /// number or a boolean.
  void remember(const char* name, gpointer object, const char* property);
  void remember(const char* name, const std::vector<GtkWidget*>& choice);

  /// Calls `attempt` at each press of that button, and shows what it throws, until it returns. Throws
  /// Cancelled if the user gives up. `afterFailure` runs once the controls can be used again.
  void run(const std::function<void(Progress&)>& attempt, const std::function<void()>& afterFailure);

 private:
  void begin(const char* step) override;
  void advance(double fraction) override;
  void forbidCancel() override;
  void setBusy(bool busy);

  GtkWidget* dialog_;
  GtkWidget* frame_;
  GtkWidget* content_;
  Note error_;
  GtkWidget* bar_;
  std::vector<std::function<void()>> memories_;
  bool busy_ = false;
  bool cancellable_ = true;
  bool cancelled_ = false;
};

/// Waits until the user has read it. `line` stands below, to be copied.
void showMessage(const char* title, const std::string& text, const std::string& line = "");

/// False if none of the files exists. Otherwise it asks, and throws unless the user agrees.
bool mayReplace(const std::vector<std::string>& paths);

/// What `action` throws is shown in a message.
void addButton(GtkWidget* box, const char* label, std::function<void()> action);

}  // namespace chaoscrypt::plugin
