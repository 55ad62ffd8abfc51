#pragma once

#include <algorithm>
#include <functional>
#include <thread>

namespace chaoscrypt::plugin {

/// For the calls that do not choose by themselves.
inline const int kThreads = static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));

/// Shows how far the work is. Until forbidCancel(), any call may throw Cancelled.
class Progress {
 public:
  /// For a step whose length is unknown.
  static constexpr double kPulse = -1;

  virtual ~Progress() = default;
  virtual void begin(const char* step) = 0;
  /// `fraction` is of the current step: 0 to 1, or kPulse.
  virtual void advance(double fraction) = 0;
  /// The user's image is about to change, and must not be left half done.
  virtual void forbidCancel() = 0;

  /// Runs one step on another thread, so that the window stays alive. `work` must not call GIMP.
  void await(const char* step, const std::function<void()>& work);
};

/// For work that the user did not ask for, such as a preview.
class SilentProgress : public Progress {
 public:
  void begin(const char* /*step*/) override {}
  void advance(double /*fraction*/) override {}
  void forbidCancel() override {}
};

}  // namespace chaoscrypt::plugin
