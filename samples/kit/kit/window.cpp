#include "kit/window.hpp"

#include <cstdlib>
#include <opencv2/imgproc.hpp>
#include <opencv2/opencv_modules.hpp>
#include <utility>
#ifdef HAVE_OPENCV_HIGHGUI
#include <opencv2/highgui.hpp>
#endif

#include "kit/program.hpp"

namespace chaoscrypt::kit {

void drawCaption(cv::Mat& frame, const std::string& text) {
  const cv::Size size = cv::getTextSize(text, cv::FONT_HERSHEY_SIMPLEX, 0.55, 1, nullptr);
  cv::rectangle(frame, cv::Rect(0, 0, size.width + 16, size.height + 16), cv::Scalar::all(0), cv::FILLED);
  cv::putText(frame, text, {8, size.height + 7}, cv::FONT_HERSHEY_SIMPLEX, 0.55, cv::Scalar::all(255), 1,
              cv::LINE_AA);
}

#ifdef HAVE_OPENCV_HIGHGUI

bool Window::available() {
  const auto isSet = [](const char* name) {
    const char* const value = std::getenv(name);
    return value != nullptr && *value != '\0';
  };
  return isSet("DISPLAY") || isSet("WAYLAND_DISPLAY");
}

Window::Window(std::string title) : title_(std::move(title)) {
  if (!available())
    throw apps::Failure(apps::Status::Usage,
                        "there is no display for a window. Give -o for a video or frames.");
  cv::namedWindow(title_, static_cast<int>(cv::WINDOW_AUTOSIZE) | cv::WINDOW_GUI_NORMAL);
  cv::setMouseCallback(title_, onMouse, this);
}

Window::~Window() {
  cv::destroyAllWindows();
}

Input Window::show(const cv::Mat& frame) {
  cv::imshow(title_, frame);
  input_.key = cv::waitKey(1);
  // Back ends that cannot tell say -1.
  input_.closed =
      input_.key == 27 || input_.key == 'q' || cv::getWindowProperty(title_, cv::WND_PROP_VISIBLE) == 0;
  Input next;
  next.pointer = input_.pointer;
  return std::exchange(input_, next);
}

void Window::onMouse(int event, int x, int y, int flags, void* self) {
  Input& input = static_cast<Window*>(self)->input_;
  if (event == cv::EVENT_MOUSEMOVE && (flags & cv::EVENT_FLAG_LBUTTON) != 0)
    input.drag += cv::Point(x, y) - input.pointer;
  if (event == cv::EVENT_MOUSEWHEEL) input.wheel += cv::getMouseWheelDelta(flags) > 0 ? 1 : -1;
  if (event == cv::EVENT_LBUTTONDBLCLK) ++input.wheel;
  if (event == cv::EVENT_RBUTTONDOWN) --input.wheel;
  input.clicked = input.clicked || event == cv::EVENT_LBUTTONDOWN;
  input.pointer = {x, y};
}

#else

bool Window::available() {
  return false;
}

Window::Window(std::string title) : title_(std::move(title)) {
  throw apps::Failure(apps::Status::Usage, "this OpenCV has no windows. Give -o for frames.");
}

Window::~Window() = default;

Input Window::show(const cv::Mat& /*frame*/) {
  return input_;
}

#endif

}  // namespace chaoscrypt::kit
