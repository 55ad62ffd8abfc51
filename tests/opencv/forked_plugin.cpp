// What forked_loader.cpp loads.
#include <opencv2/chaoscrypt.hpp>

extern "C" [[gnu::visibility("default")]] bool roundTrips() {
  namespace cc = cv::chaoscrypt;
  const cv::Mat plain(1000, 1000, CV_8UC3, cv::Scalar(1, 2, 3));
  const cc::Key key = cc::Key::generate();
  cc::EncryptParams params;
  params.threads = 4;
  cv::Mat image;
  cc::encrypt(plain, image, key, cv::noArray(), params);
  cc::decrypt(image, image, key);
  return std::equal(plain.datastart, plain.dataend, image.datastart, image.dataend);
}
