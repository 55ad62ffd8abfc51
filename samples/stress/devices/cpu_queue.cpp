#include <cstring>
#include <opencv2/core.hpp>
#include <utility>
#include <vector>

#include "devices/host_memory.hpp"
#include "devices/queue.hpp"
#include "mandelbrot/cpu_escape.hpp"

namespace chaoscrypt::stress {
namespace {

/// Row k holds element k of each of the operand's rows.
cv::Mat1f transposedFloats(const std::uint16_t* operand) {
  cv::Mat1f blocks;
  cv::Mat(1, Product::kSide * Product::kDepth, CV_16F, const_cast<std::uint16_t*>(operand))
      .convertTo(blocks, CV_32F);
  cv::Mat1f result(Product::kDepth, Product::kSide);
  for (int k = 0; k < Product::kDepth; ++k) {
    for (int row = 0; row < Product::kSide; ++row) result(k, row) = blocks(Product::indexOf(row, k));
  }
  return result;
}

class CpuQueue final : public Queue {
 public:
  explicit CpuQueue(int threads) : threads_(threads) {}

  int breadth() const override { return 1; }
  std::size_t freeBytes() const override { return availableHostBytes(); }

  void* allocate(std::size_t bytes) override {
    // Not cleared: the first pass touches the pages, with all its threads.
    std::unique_ptr<Word[]> memory(new Word[bytes / sizeof(Word) + 1]);
    return memory_.emplace_back(std::move(memory)).get();
  }

  void* upload(const void* data, std::size_t bytes) override {
    return std::memcpy(allocate(bytes), data, bytes);
  }

  void flipBit(void* address, int bit) override {
    static_cast<std::uint8_t*>(address)[bit / 8] ^= 1U << bit % 8;
  }

  void compare(void* results, const void* answer, std::size_t words, int copies) override {
    auto* result = static_cast<std::uint8_t*>(results);
    for (int copy = 0; copy < copies; ++copy) {
      for (std::size_t i = 0; i < words; ++i, result += sizeof(Word)) {
        Word expected = 0;
        std::memcpy(&expected, static_cast<const std::uint8_t*>(answer) + i * sizeof(Word), sizeof(Word));
        tally_.wrong += std::memcmp(result, &expected, sizeof(Word)) != 0 ? 1 : 0;
        expected = ~expected;
        std::memcpy(result, &expected, sizeof(Word));
      }
      tally_.checked += words;
    }
  }

  void escape(const mandelbrot::Frame& frame, mandelbrot::Escape* samples, int copies) override {
    for (int copy = 0; copy < copies; ++copy) {
      mandelbrot::escapeOnCpu(frame, samples + copy * frame.columns * frame.rows, threads_);
    }
  }

  void fill(Word* memory, std::size_t words, Pattern pattern) override {
#pragma omp parallel for num_threads(threads_)
    for (std::size_t i = 0; i < words; ++i) memory[i] = pattern.at(i);
  }

  void verify(const Word* memory, std::size_t words, Pattern pattern) override {
    Word wrong = 0;
    Word sum = 0;
#pragma omp parallel for num_threads(threads_) reduction(+ : wrong, sum)
    for (std::size_t i = 0; i < words; ++i) {
      wrong += memory[i] != pattern.at(i) ? 1 : 0;
      sum += memory[i];
    }
    tally_ = {tally_.checked + words, tally_.wrong + wrong, tally_.sum + sum};
  }

  void multiply(const Product& product, int copies) override {
    constexpr int kSide = Product::kSide;
    const cv::Mat1f a = transposedFloats(product.a);
    const cv::Mat1f b = transposedFloats(product.b);
    Word wrong = 0;
#pragma omp parallel for num_threads(threads_) reduction(+ : wrong)
    for (int job = 0; job < copies * kSide; ++job) {
      const int row = job % kSide;
      float sums[kSide] = {};
      for (int k = 0; k < Product::kDepth; ++k) {
        const float factor = a(k, row);
        const float* const line = b[k];
        for (int column = 0; column < kSide; ++column) sums[column] += factor * line[column];
      }
      for (int column = 0; column < kSide; ++column) {
        wrong += sums[column] != product.answer[row * kSide + column] ? 1 : 0;
      }
    }
    tally_.checked += Word{1} * copies * kSide * kSide;
    tally_.wrong += wrong;
  }

  Tally finish() override {
    return std::exchange(tally_, {});
  }

 private:
  int threads_;
  std::vector<std::unique_ptr<Word[]>> memory_;
  Tally tally_;
};

}  // namespace

std::unique_ptr<Queue> openCpuQueue(int threads) {
  return std::make_unique<CpuQueue>(threads);
}

}  // namespace chaoscrypt::stress
