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
  bool cancellable_ = true;
  bool cancelled_ = false;
};

/// Says why there is no dialog, and waits until the user has read it.
void showRefusal(const char* title, const std::string& text);

}  // namespace chaoscrypt::plugin
