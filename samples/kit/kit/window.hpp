#pragma once

#include <opencv2/core.hpp>
#include <string>

namespace chaoscrypt::kit {

/// What the user did since the last frame.
struct Input {
  bool closed = false;  ///< By the window's button, Escape or q.
  int key = -1;
  cv::Point pointer;
  cv::Point drag;  ///< With the left button held, in pixels.
  /// Notches away from the user. A double click counts as one, and a right click as one back.
  int wheel = 0;
  bool clicked = false;
};

class Window {
 public:
  /// There is a display, and this OpenCV has windows.
  static bool available();

  /// Throws a Failure unless available().
  explicit Window(std::string title);
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window();

  Input show(const cv::Mat& frame);

 private:
  static void onMouse(int event, int x, int y, int flags, void* self);

  std::string title_;
  Input input_;
};

/// Writes a line such as "60 frames/s" into the top left corner, legibly on any ground.
void drawCaption(cv::Mat& frame, const std::string& text);

}  // namespace chaoscrypt::kit
