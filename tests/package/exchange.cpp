// exchange write|read FOLDER: stores cipher images through this OpenCV, or checks those that another one
// stored.
#include <cstring>
#include <iostream>
#include <opencv2/chaoscrypt.hpp>
#include <opencv2/imgcodecs.hpp>
#include <random>

namespace {

namespace cc = cv::chaoscrypt;

struct Kind {
  const char* file;
  int type;
};

// OpenCV 5 gives most of these types another number.
constexpr Kind kKinds[] = {{"gray.png", CV_8UC1},  {"colour.png", CV_8UC3},  {"alpha.png", CV_8UC4},
                           {"deep.png", CV_16UC3}, {"signed.tif", CV_16SC1}, {"float.tif", CV_32FC1}};

cv::Mat plainImage(int type) {
  cv::Mat image(45, 67, type);
  std::minstd_rand random(7);
  for (size_t i = 0; i < image.total() * image.elemSize(); ++i) image.data[i] = static_cast<uchar>(random());
  return image;
}

void requirePlain(const cv::Mat& image, int type) {
  const cv::Mat plain = plainImage(type);
  CV_Assert(image.type() == type && image.size() == plain.size());
  CV_Assert(std::memcmp(image.data, plain.data, plain.total() * plain.elemSize()) == 0);
}

void write(const std::string& path, int type, const cc::Key& key) {
  cv::Mat cipher;
  cc::encrypt(plainImage(type), cipher, key, std::vector<cv::Rect>{{0, 0, 40, 45}, {50, 5, 9, 9}});
  CV_Assert(cv::imwrite(path, cipher, {cv::IMWRITE_TIFF_COMPRESSION, 1}));

  const cc::Envelope envelope = cc::encryptDetached(plainImage(type), cipher, key);
  const cv::Mat bytes(cipher.rows, static_cast<int>(cipher.step[0]), CV_8U, cipher.data);
  std::vector<uchar> stored = envelope.toBytes();
  CV_Assert(cv::imwrite(path + ".detached.png", bytes));
  CV_Assert(
      cv::imwrite(path + ".envelope.png", cv::Mat(1, static_cast<int>(stored.size()), CV_8U, stored.data())));
}

void read(const std::string& path, int type, const cc::Key& key) {
  cv::Mat restored;
  cc::decrypt(cv::imread(path, cv::IMREAD_UNCHANGED), restored, key);
  requirePlain(restored, type);

  const cv::Mat bytes = cv::imread(path + ".detached.png", cv::IMREAD_UNCHANGED);
  const cv::Mat stored = cv::imread(path + ".envelope.png", cv::IMREAD_UNCHANGED);
  cv::Mat detached;
  cc::decryptDetached(cv::Mat(restored.size(), type, bytes.data), detached,
                      cc::Envelope::fromBytes({stored.data, stored.data + stored.total()}), key);
  requirePlain(detached, type);
}

}  // namespace

int main(int argc, char** argv) try {
  CV_Assert(argc == 3);
  const cc::Key key = cc::Key::fromBytes(std::vector<uchar>(32, 9));
  const auto act = std::strcmp(argv[1], "write") == 0 ? write : read;
  for (const Kind& kind : kKinds) act(std::string(argv[2]) + "/" + kind.file, kind.type, key);
  std::cout << cv::getVersionString() << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
