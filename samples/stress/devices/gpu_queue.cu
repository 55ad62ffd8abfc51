#include <algorithm>
#include <vector>

#include "chaoscrypt/cuda/launch.cuh"
#include "devices/queue.hpp"
#include "devices/tally.cuh"
#include "devices/tensor_kernel.hpp"
#include "mandelbrot/gpu_escape.hpp"

namespace chaoscrypt::stress {
namespace {

using cuda::check;

__device__ std::uint32_t gridThreads() {
  return gridDim.x * blockDim.x;
}

__global__ void flipKernel(Word* word, int bit) {
  *word ^= Word{1} << bit;
}

__global__ void compareKernel(Word* results, const Word* __restrict__ answer, std::uint32_t words,
                              std::uint32_t total, Tally* tally) {
  Tally mine;
  for (std::uint32_t i = cuda::threadX(); i < total; i += gridThreads()) {
    const Word expected = answer[i % words];
    ++mine.checked;
    mine.wrong += results[i] != expected;
    results[i] = ~expected;
  }
  report(mine, tally);
}

__global__ void fillKernel(ulonglong2* pairs, std::size_t count, Pattern pattern) {
  for (std::size_t i = cuda::threadX(); i < count; i += gridThreads()) {
    pairs[i] = {pattern.at(2 * i), pattern.at(2 * i + 1)};
  }
}

__global__ void verifyKernel(const ulonglong2* __restrict__ pairs, std::size_t count, Pattern pattern,
                             Tally* tally) {
  Tally mine;
#pragma unroll 4
  for (std::size_t i = cuda::threadX(); i < count; i += gridThreads()) {
    const ulonglong2 pair = pairs[i];
    mine.checked += 2;
    mine.wrong += (pair.x != pattern.at(2 * i)) + (pair.y != pattern.at(2 * i + 1));
    mine.sum += pair.x + pair.y;
  }
  report(mine, tally);
}

/// For the calls that fail on a sound card when another program has it.
void claim(cudaError_t status, const char* operation) {
  if (status != cudaErrorMemoryAllocation && status != cudaErrorDevicesUnavailable)
    return check(status, operation);
  cuda::ignore(status);
  throw Untestable(std::string(cudaGetErrorString(status)) + " at " + operation +
                   ". Does another program use the card?");
}

class CudaQueue final : public GpuQueue {
 public:
  CudaQueue(int device, Sharing sharing) : alone_(sharing.alone) {
    claim(cudaSetDevice(device), "opening the device");
    // A waiting thread sleeps, so many cards need few cores. This holds for this process alone.
    check(cudaSetDeviceFlags(cudaDeviceScheduleBlockingSync), "opening the device");
    multiprocessors_ = cuda::deviceLimits(device).multiprocessors;
    int least = 0;
    int most = 0;
    check(cudaDeviceGetStreamPriorityRange(&least, &most), "creating a stream");
    cuda::Stream stream = nullptr;
    claim(
        cudaStreamCreateWithPriority(&stream, cudaStreamNonBlocking, std::max(most, least - sharing.urgency)),
        "creating a stream");
    stream_ = {stream, [](cuda::Stream owned) { cuda::ignore(cudaStreamDestroy(owned)); }};
    found_ = cuda::allocatePinned(sizeof(Tally));
    const Tally none;
    tally_ = static_cast<Tally*>(upload(&none, sizeof none));
  }

  cuda::Stream stream() const override { return stream_.get(); }
  int breadth() const override { return 2 * static_cast<int>(multiprocessors_); }

  std::size_t freeBytes() const override {
    std::size_t free = 0;
    std::size_t total = 0;
    check(cudaMemGetInfo(&free, &total), "asking for the free memory");
    return free;
  }

  void* allocate(std::size_t bytes) override {
    void* memory = nullptr;
    claim(cudaMalloc(&memory, bytes), "allocating device memory");
    memory_.emplace_back(static_cast<std::uint8_t*>(memory),
                         [](std::uint8_t* owned) { cuda::ignore(cudaFree(owned)); });
    return memory;
  }

  void* upload(const void* data, std::size_t bytes) override {
    void* const memory = allocate(bytes);
    check(cudaMemcpyAsync(memory, data, bytes, cudaMemcpyHostToDevice, stream()), "copying to the device");
    cuda::synchronize(stream());
    return memory;
  }

  void flipBit(void* address, int bit) override {
    cuda::launch(flipKernel, {{1, 1}, {1, 1}}, stream(), static_cast<Word*>(address), bit);
  }

  void compare(void* results, const void* answer, std::size_t words, int copies) override {
    cuda::launch(compareKernel, sweep(), stream(), static_cast<Word*>(results),
                 static_cast<const Word*>(answer), words, words * copies, tally_);
  }

  void escape(const mandelbrot::Frame& frame, mandelbrot::Escape* samples, int copies) override {
    mandelbrot::escapeOnGpu(frame, {samples, 0, frame.rows}, copies, stream());
  }

  void fill(Word* memory, std::size_t words, Pattern pattern) override {
    cuda::launch(fillKernel, pass(), stream(), reinterpret_cast<ulonglong2*>(memory), words / 2, pattern);
  }

  void verify(const Word* memory, std::size_t words, Pattern pattern) override {
    cuda::launch(verifyKernel, pass(), stream(), reinterpret_cast<const ulonglong2*>(memory), words / 2,
                 pattern, tally_);
  }

  void multiply(const Product& product, int copies) override {
    multiplyOnGpu(product, copies, tally_, stream());
  }

  Tally finish() override {
    check(cudaMemcpyAsync(found_.get(), tally_, sizeof(Tally), cudaMemcpyDeviceToHost, stream()),
          "running a kernel");
    check(cudaMemsetAsync(tally_, 0, sizeof(Tally), stream()), "running a kernel");
    cuda::synchronize(stream());
    return *reinterpret_cast<const Tally*>(found_.get());
  }

 private:
  /// For kernels that stride over their data.
  cuda::Geometry sweep() const { return {{16 * multiprocessors_, 1}, {256, 1}}; }
  /// Two blocks a multiprocessor reach four fifths of the memory's rate.
  cuda::Geometry pass() const {
    return alone_ ? sweep() : cuda::Geometry{{2 * multiprocessors_, 1}, {256, 1}};
  }

  bool alone_;
  std::uint32_t multiprocessors_ = 0;
  cuda::OwnedStream stream_{nullptr, nullptr};
  cuda::Memory found_{nullptr, nullptr};
  std::vector<cuda::Memory> memory_;
  Tally* tally_ = nullptr;
};

}  // namespace

std::unique_ptr<GpuQueue> openGpuQueue(int device, Sharing sharing) {
  return std::make_unique<CudaQueue>(device, sharing);
}

std::string pciAddress(int device) {
  char address[32] = {};
  check(cudaDeviceGetPCIBusId(address, sizeof address, device), "asking for the device's address");
  return address;
}

}  // namespace chaoscrypt::stress
