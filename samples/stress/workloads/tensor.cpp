#include <opencv2/core.hpp>

#include "workloads/workload.hpp"

namespace chaoscrypt::stress {
namespace {

constexpr int kSide = Product::kSide;

struct Matrices {
  cv::Mat a;
  cv::Mat b;
  cv::Mat1f answer;
};

cv::Mat halvesInBlocks(const cv::Mat1s& matrix) {
  cv::Mat1s blocks(1, kSide * Product::kDepth);
  for (int row = 0; row < kSide; ++row) {
    for (int k = 0; k < Product::kDepth; ++k) blocks(Product::indexOf(row, k)) = matrix(row, k);
  }
  cv::Mat halves;
  blocks.convertTo(halves, CV_16F);
  return halves;
}

/// Random values switch more transistors than regular ones. The answer is worked out in integers.
Matrices multiplyIntegers() {
  cv::RNG random(1);
  cv::Mat1s a(kSide, Product::kDepth);
  cv::Mat1s b(kSide, Product::kDepth);
  random.fill(a, cv::RNG::UNIFORM, -Product::kLargest, Product::kLargest + 1);
  random.fill(b, cv::RNG::UNIFORM, -Product::kLargest, Product::kLargest + 1);
  // The injected fault makes this infinity, and so a row of infinities and NaNs.
  a(0, 0) = 1;
  cv::Mat1f answer(kSide, kSide);
  for (int row = 0; row < kSide; ++row) {
    for (int column = 0; column < kSide; ++column) {
      int sum = 0;
      for (int k = 0; k < Product::kDepth; ++k) sum += a[row][k] * b[column][k];
      answer(row, column) = static_cast<float>(sum);
    }
  }
  return {halvesInBlocks(a), halvesInBlocks(b), answer};
}

class TensorWorkload final : public Workload {
 public:
  explicit TensorWorkload(std::unique_ptr<Queue> queue) : queue_(std::move(queue)) {
    static const Matrices kMatrices = multiplyIntegers();
    a_ = upload<std::uint16_t>(kMatrices.a);
    product_ = {a_, upload<std::uint16_t>(kMatrices.b), upload<float>(kMatrices.answer)};
  }

  Round run(int turns, bool injectFault) override {
    constexpr int kTopExponentBit = 14;
    if (injectFault) queue_->flipBit(a_, kTopExponentBit);
    const int products = turns * queue_->breadth();
    queue_->multiply(product_, products);
    if (injectFault) queue_->flipBit(a_, kTopExponentBit);
    const std::uint64_t frames = products;
    return {frames, queue_->finish().wrongOf(frames * kSide * kSide)};
  }

 private:
  template <class Element>
  Element* upload(const cv::Mat& matrix) {
    return static_cast<Element*>(queue_->upload(matrix.data, matrix.total() * sizeof(Element)));
  }

  std::unique_ptr<Queue> queue_;
  std::uint16_t* a_;
  Product product_{};
};

}  // namespace

std::unique_ptr<Workload> tensorWorkload(std::unique_ptr<Queue> queue) {
  return std::make_unique<TensorWorkload>(std::move(queue));
}

}  // namespace chaoscrypt::stress
