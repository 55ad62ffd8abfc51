#pragma once

#include <cstddef>
#include <memory>
#include <stdexcept>
#include <string>

#include "chaoscrypt/cuda/device.hpp"
#include "devices/checks.hpp"
#include "mandelbrot/frame.hpp"

namespace chaoscrypt::stress {

/// The device may be sound, but cannot be tested: it is taken, or its memory is.
struct Untestable : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Work on one device, in order, from the thread that opened the queue. Pointers are to the device's memory.
class Queue {
 public:
  Queue() = default;
  Queue(const Queue&) = delete;
  Queue& operator=(const Queue&) = delete;
  virtual ~Queue() = default;

  /// How many small jobs it takes to fill the device.
  virtual int breadth() const = 0;
  virtual std::size_t freeBytes() const = 0;
  /// The memory lasts as long as the queue.
  virtual void* allocate(std::size_t bytes) = 0;
  virtual void* upload(const void* data, std::size_t bytes) = 0;
  /// Bit 0 to 63 of the word at `address`.
  virtual void flipBit(void* address, int bit) = 0;

  /// Checks each of `copies` results against the answer, and then spoils it, so that it cannot pass twice.
  virtual void compare(void* results, const void* answer, std::size_t words, int copies) = 0;
  virtual void escape(const mandelbrot::Frame& frame, mandelbrot::Escape* samples, int copies) = 0;
  /// `words` is even.
  virtual void fill(Word* memory, std::size_t words, Pattern pattern) = 0;
  virtual void verify(const Word* memory, std::size_t words, Pattern pattern) = 0;
  /// Works the product out `copies` times, and checks every element.
  virtual void multiply(const Product& product, int copies) = 0;

  /// Waits, and returns what the checks found since the last call.
  virtual Tally finish() = 0;
};

class GpuQueue : public Queue {
 public:
  virtual cuda::Stream stream() const = 0;
};

/// How a queue shares its card with others.
struct Sharing {
  int urgency = 0;    ///< The blocks of a more urgent queue go first.
  bool alone = true;  ///< Otherwise a pass over memory leaves room on every multiprocessor.
};

std::unique_ptr<Queue> openCpuQueue(int threads);
/// Makes `device` the thread's current one.
std::unique_ptr<GpuQueue> openGpuQueue(int device, Sharing sharing = {});
/// For example "0000:3B:00.0". NVML numbers the cards in another order than CUDA, but knows them by this.
std::string pciAddress(int device);

}  // namespace chaoscrypt::stress
