// Runs the steps of paint_steps.hpp: a thread for each cell, and then one for each covered pixel.
#include "chaoscrypt/cuda/paint.hpp"

#include "chaoscrypt/bytes.hpp"
#include "chaoscrypt/cuda/launch.cuh"
#include "chaoscrypt/paint_steps.hpp"
#include "runtime/memory_pool.hpp"

namespace chaoscrypt::cuda {
namespace {

using painting::Job;
using painting::Patch;

template <bool kSamples>
__global__ void cellKernel(const Job job, const Patch* patches, std::uint32_t patchCount,
                           std::uint32_t cells) {
  const std::uint32_t cell = threadX();
  if (cell >= cells) return;
  const Patch patch =
      patches[painting::firstWhere(patchCount, [=](std::uint32_t i) { return patches[i].firstCell > cell; }) -
              1];
  const auto inPatch = static_cast<int>(cell - patch.firstCell);
  kSamples ? sampleCell(job, patch, inPatch) : fillCell(job, patch, inPatch);
}

__global__ void pixelKernel(const Job job, const Patch* patches, const std::uint32_t* patchOfSpan,
                            std::uint64_t pixels) {
  for (std::uint64_t number = threadX(); number < pixels; number += std::uint64_t{gridDim.x} * blockDim.x) {
    const RegionIndex::Place at = job.region.find(number);
    const auto x = static_cast<int>(at.x);
    drawRun(job, patches[patchOfSpan[at.span]], static_cast<int>(at.y), x, x + 1);
  }
}

/// Lays arrays out in one block, so that they take one copy.
template <class Entry>
std::size_t appendTo(Bytes& block, const std::vector<Entry>& entries) {
  const std::size_t offset = block.size();
  const ByteSpan bytes(entries.data(), entries.size() * sizeof(Entry));
  block.insert(block.end(), bytes.begin(), bytes.end());
  block.resize((block.size() + 15) / 16 * 16);
  return offset;
}

}  // namespace

void paintAsync(ImageView image, const Region& region, const PaintOptions& options, Stream stream) {
  requireDevice();
  validate(image);
  const painting::Patches layout(image.info, region, options.style);
  if (region.empty()) return;

  Bytes tables;
  const std::size_t slabs = appendTo(tables, region.slabs());
  const std::size_t spans = appendTo(tables, region.spans());
  const std::size_t patchesAt = appendTo(tables, layout.patches);
  const std::size_t patchOfSpan = appendTo(tables, layout.patchOfSpan);
  void* memory = nullptr;
  check(cudaMallocAsync(&memory, tables.size() + 2 * layout.cells * sizeof(painting::Cell), stream),
        "allocating the paint's cells");
  const MemoryPool::Loan block(static_cast<std::uint8_t*>(memory), {stream});
  // A copy from pageable memory has read its source by the time that it returns.
  check(cudaMemcpyAsync(memory, tables.data(), tables.size(), cudaMemcpyHostToDevice, stream),
        "copying the region");

  Job job(image, options);
  job.region = {reinterpret_cast<const Slab*>(block.get() + slabs),
                reinterpret_cast<const Span*>(block.get() + spans), region.index().slabCount};
  job.samples = reinterpret_cast<painting::Cell*>(block.get() + tables.size());
  job.fill = job.samples + layout.cells;
  const auto* const patches = reinterpret_cast<const Patch*>(block.get() + patchesAt);
  const auto count = static_cast<std::uint32_t>(layout.patches.size());
  const auto cells = static_cast<std::uint32_t>(layout.cells);
  if (options.style == PaintStyle::Smooth)
    launch(cellKernel<true>, linear(cells), stream, job, patches, count, cells);
  launch(cellKernel<false>, linear(cells), stream, job, patches, count, cells);
  launch(pixelKernel,
         linear(static_cast<std::uint32_t>(std::min<std::uint64_t>(region.pixelCount(), 1 << 24))), stream,
         job, patches, reinterpret_cast<const std::uint32_t*>(block.get() + patchOfSpan),
         region.pixelCount());
}

}  // namespace chaoscrypt::cuda
