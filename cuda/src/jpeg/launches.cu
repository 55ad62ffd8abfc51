#include "jpeg/launches.hpp"

#include "chaoscrypt/cuda/launch.cuh"

namespace chaoscrypt::cuda::jpeg {
namespace {

constexpr std::uint32_t kGroup = 256;

Geometry forChunks(const Scan& scan) {
  return {{(scan.chunkCount - 1) / kGroup + 1, 1}, {kGroup, 1}};
}

/// Square blocks read few lines of memory under any turn.
Geometry forPixels(const ImageInfo& image) {
  constexpr int kSide = 16;
  const auto blocks = [](int side) { return static_cast<std::uint32_t>((side - 1) / kSide + 1); };
  return {{blocks(image.width), blocks(image.height)}, {kSide, kSide}};
}

/// Null beyond the picture.
__device__ std::uint8_t* ownPixel(const ImageView& picture) {
  const bool inside =
      static_cast<int>(threadX()) < picture.info.width && static_cast<int>(threadY()) < picture.info.height;
  return inside ? picture.data + threadY() * picture.stride + 3 * threadX() : nullptr;
}

__device__ const Tables& inSharedMemory(const Tables* tables) {
  __shared__ Tables copy;
  for (std::uint32_t i = threadIdx.x; i < sizeof(Tables) / 4; i += kGroup)
    reinterpret_cast<std::uint32_t*>(&copy)[i] = reinterpret_cast<const std::uint32_t*>(tables)[i];
  __syncthreads();
  return copy;
}

__global__ void __launch_bounds__(kGroup) surveyKernel(const Tables* given, const Scan scan) {
  __shared__ Border borders[kGroup + 1];
  const std::uint32_t index = threadX();
  const bool real = index < scan.chunkCount;
  const bool restarts = !real || scan.chunks[index].first == index;
  // The group before may be writing its exit. Either value does, since a later round sees the new one.
  volatile Border* const exits = scan.exits;
  if (threadIdx.x == 0) borders[0] = restarts ? 0 : exits[index - 1];
  borders[threadIdx.x + 1] = real ? exits[index] : 0;
  const Tables& tables = inSharedMemory(given);

  for (Border entered = real ? scan.entries[index] : 0;;) {
    const Border entry = restarts ? 0 : borders[threadIdx.x];
    if (__syncthreads_or(entry != entered) == 0) break;
    if (entry != entered) borders[threadIdx.x + 1] = survey(tables, scan, index, entry);
    entered = entry;
    __syncthreads();
  }
  if (real) exits[index] = borders[threadIdx.x + 1];
}

/// One block, whose threads each take a stretch of the chunks.
__global__ void __launch_bounds__(kGroup) sumKernel(const Scan scan) {
  __shared__ Tally stretches[kGroup];
  const std::uint32_t length = (scan.chunkCount - 1) / kGroup + 1;
  const std::uint32_t first = threadIdx.x * length;
  const std::uint32_t end = min(first + length, scan.chunkCount);
  const Tally* __restrict__ const tallies = scan.tallies;
  Tally* __restrict__ const before = scan.before;
  Tally sum{};
  for (std::uint32_t i = first; i < end; ++i) sum = sum + tallies[i];
  stretches[threadIdx.x] = sum;
  __syncthreads();
  sum = {};
  for (std::uint32_t i = 0; i < threadIdx.x; ++i) sum = sum + stretches[i];
  for (std::uint32_t i = first; i < end; ++i) {
    before[i] = sum;
    sum = sum + tallies[i];
  }
}

__global__ void __launch_bounds__(kGroup)
    storeKernel(const Tables* given, const Scan scan, std::uint32_t* unsound) {
  const Tables& tables = inSharedMemory(given);
  if (threadX() < scan.chunkCount && !storeChunk(tables, scan, threadX())) *unsound = 1;
}

__global__ void __launch_bounds__(256)
    blockKernel(const Tables* tables, const std::int16_t* coefficients, const Planes planes) {
  if (threadX() < tables->blocks) drawBlock(*tables, coefficients, threadX(), planes);
}

__global__ void pixelKernel(const Planes planes, const Turn turn, const ImageView upright) {
  if (std::uint8_t* const pixel = ownPixel(upright))
    drawPixel(planes, turn, static_cast<int>(threadX()), static_cast<int>(threadY()), pixel);
}

__global__ void mappingKernel(const ImageView picture, const std::uint8_t* __restrict__ table) {
  std::uint8_t* const pixel = ownPixel(picture);
  if (pixel == nullptr) return;
  const std::uint8_t* const mapped = table + 3 * (pixel[0] << 16 | pixel[1] << 8 | pixel[2]);
  for (int c = 0; c < 3; ++c) pixel[c] = mapped[c];
}

}  // namespace

void queueSurveys(const Tables* tables, const Scan& scan, int rounds, Stream stream) {
  for (int round = 0; round < rounds; ++round) launch(surveyKernel, forChunks(scan), stream, tables, scan);
}

void queueStoring(const Tables* tables, const Scan& scan, std::uint32_t* unsound, Stream stream) {
  launch(sumKernel, {{1, 1}, {kGroup, 1}}, stream, scan);
  launch(storeKernel, forChunks(scan), stream, tables, scan, unsound);
}

void queueDrawing(const Tables* tables, const Scan& scan, std::uint32_t blocks, const Planes& planes,
                  Turn turn, ImageView upright, Stream stream) {
  launch(blockKernel, linear(blocks), stream, tables, scan.coefficients, planes);
  launch(pixelKernel, forPixels(upright.info), stream, planes, turn, upright);
}

void queueMapping(ImageView picture, const std::uint8_t* table, Stream stream) {
  launch(mappingKernel, forPixels(picture.info), stream, picture, table);
}

}  // namespace chaoscrypt::cuda::jpeg
