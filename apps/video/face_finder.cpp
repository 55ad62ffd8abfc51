#include "face_finder.hpp"

#include "shell/failure.hpp"

#ifdef CHAOSCRYPT_OPENCV_DATA

#include <unistd.h>

#include <opencv2/imgproc.hpp>
#if CV_VERSION_MAJOR >= 5
#include <opencv2/xobjdetect.hpp>
#else
#include <opencv2/objdetect.hpp>
#endif

namespace chaoscrypt::apps::video {
namespace {

std::string frontalFaceCascade() {
  for (const std::string folder :
       {CHAOSCRYPT_OPENCV_DATA, "/usr/share/opencv4", "/usr/local/share/opencv4"}) {
    std::string path = folder + "/haarcascades/haarcascade_frontalface_default.xml";
    if (access(path.c_str(), R_OK) == 0) return path;
  }
  throw Failure(Status::InputOutput,
                "OpenCV's face cascades were not found. Install the package opencv-data, or give --cascade.");
}

cv::CascadeClassifier loadCascade(const std::string& path) {
  if (access(path.c_str(), R_OK) != 0) throw systemFailure(path, "read");
  try {
    cv::CascadeClassifier cascade(path);
    if (!cascade.empty()) return cascade;
  } catch (const cv::Exception& error) {
    throw Failure(Status::InputOutput, path + ": not a cascade of OpenCV's: " + error.err);
  }
  throw Failure(Status::InputOutput, path + ": not a cascade of OpenCV's.");
}

}  // namespace

FaceFinder makeFaceFinder(const FaceOptions& options) {
  std::vector<cv::CascadeClassifier> cascades;
  cascades.reserve(options.cascades.size() + 1);
  for (const std::string& path : options.cascades) cascades.push_back(loadCascade(path));
  if (cascades.empty()) cascades.push_back(loadCascade(frontalFaceCascade()));

  return [cascades, options](const cv::Mat& frame) mutable {
    cv::Mat gray;
    cv::cvtColor(frame, gray, cv::COLOR_BGR2GRAY);
    std::vector<Rect> faces;
    for (cv::CascadeClassifier& cascade : cascades) {
      std::vector<cv::Rect> found;
      cascade.detectMultiScale(gray, found, 1.1, 3, 0, {options.minSide, options.minSide});
      for (const cv::Rect& face : found) {
        const cv::Point margin = cv::Point(face.width, face.height) * options.marginPercent / 100;
        faces.push_back(
            {face.x - margin.x, face.y - margin.y, face.width + 2 * margin.x, face.height + 2 * margin.y});
      }
    }
    return faces;
  };
}

}  // namespace chaoscrypt::apps::video

#else

chaoscrypt::apps::video::FaceFinder chaoscrypt::apps::video::makeFaceFinder(const FaceOptions& /*options*/) {
  throw Failure(Status::InputOutput,
                "this build's OpenCV has no cascade detector. Find the faces with another tool, and give "
                "--regions.");
}

#endif
