#include "textbook.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace chaoscrypt::bench {
namespace {

std::uint64_t digitsOf(double value) {
  return static_cast<std::int64_t>(std::abs(value) * 1e14);
}

// These share their loops among the threads of an enclosing parallel region.

void swapRows(const cv::Mat& image, const Textbook::Swap& swap) {
  std::uint8_t* const first = image.data + swap.row * image.step;
  std::uint8_t* const second = image.data + swap.otherRow * image.step;
#pragma omp for
  for (std::size_t i = 0; i < image.step; ++i) std::swap(first[i], second[i]);
}

void swapColumns(const cv::Mat& image, const Textbook::Swap& swap) {
  const std::size_t size = image.elemSize();
#pragma omp for
  for (int y = 0; y < image.rows; ++y) {
    std::uint8_t* const row = image.data + y * image.step;
    for (std::size_t i = 0; i < size; ++i)
      std::swap(row[swap.column * size + i], row[swap.otherColumn * size + i]);
  }
}

void xorKeystreams(std::uint8_t* bytes, const std::vector<std::uint8_t>& keystream) {
  const std::uint8_t* const key = keystream.data();
#pragma omp for
  for (std::size_t i = 0; i < keystream.size(); ++i) bytes[i] ^= key[i];
}

}  // namespace

Textbook::Textbook(cv::Size size, std::size_t bytesOfPixel)
    : TextbookOrbits{size.width, size.height, bytesOfPixel, {}, {}, {}} {
  double x = 0.1;
  double y = 0.3;
  for (int i = 0; i < std::max(width, height); ++i) {
    y = 0.3 * std::exchange(x, 1 - 1.4 * x * x + y);
    swaps.push_back({i % height, static_cast<int>(digitsOf(x) % height), i % width,
                     static_cast<int>(digitsOf(y) % width)});
  }

  logistic.resize(pixelBytes * width * height);
  x = 0.37;
  for (std::uint8_t& byte : logistic) byte = static_cast<std::uint8_t>(digitsOf(x = 3.99 * x * (1 - x)));

  lorenz.resize(logistic.size() + 2);
  cv::Point3d p(1, 1, 1);
  for (std::size_t i = 0; i < logistic.size(); i += 3) {
    p += 0.01 * cv::Point3d(10 * (p.y - p.x), p.x * (28 - p.z) - p.y, p.x * p.y - 8.0 / 3 * p.z);
    lorenz[i] = static_cast<std::uint8_t>(digitsOf(p.x));
    lorenz[i + 1] = static_cast<std::uint8_t>(digitsOf(p.y));
    lorenz[i + 2] = static_cast<std::uint8_t>(digitsOf(p.z));
  }
  lorenz.resize(logistic.size());
}

void Textbook::encrypt(const cv::Mat& image, int threads) const {
#pragma omp parallel num_threads(threads)
  {
    for (const Swap& swap : swaps) {
      swapRows(image, swap);
      swapColumns(image, swap);
    }
    xorKeystreams(image.data, logistic);
    xorKeystreams(image.data, lorenz);
  }
}

void Textbook::decrypt(const cv::Mat& image) const {
  xorKeystreams(image.data, lorenz);
  xorKeystreams(image.data, logistic);
  for (auto swap = swaps.rbegin(); swap != swaps.rend(); ++swap) {
    swapColumns(image, *swap);
    swapRows(image, *swap);
  }
}

}  // namespace chaoscrypt::bench
