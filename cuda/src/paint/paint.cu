// Runs the steps of paint_steps.hpp and oval_steps.hpp: a thread for each cell or sector, and then one for
// each pixel.
#include "chaoscrypt/cuda/paint.hpp"

#include "chaoscrypt/bytes.hpp"
#include "chaoscrypt/cuda/launch.cuh"
#include "chaoscrypt/oval_steps.hpp"
#include "runtime/memory_pool.hpp"

namespace chaoscrypt::cuda {
namespace {

using painting::Job;
using painting::kSectors;
using painting::Pane;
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

template <class Draw>
__device__ void forEachPixel(const RegionIndex& region, std::uint64_t pixels, Draw draw) {
  for (std::uint64_t number = threadX(); number < pixels; number += std::uint64_t{gridDim.x} * blockDim.x) {
    const RegionIndex::Place at = region.find(number);
    draw(static_cast<int>(at.x), static_cast<int>(at.y), at.span);
  }
}

__global__ void patchKernel(const Job job, const Patch* patches, const std::uint32_t* patchOfSpan,
                            const RegionIndex region, std::uint64_t pixels) {
  forEachPixel(region, pixels, [&](int x, int y, std::uint32_t span) {
    drawRun(job, patches[patchOfSpan[span]], y, x, x + 1);
  });
}

__global__ void sectorKernel(const Job job, const Pane* panes, painting::Sector* sectors,
                             std::uint32_t count) {
  const std::uint32_t i = threadX();
  if (i < count) sectors[i] = sampleSector(job, panes[i / kSectors], static_cast<int>(i % kSectors));
}

__global__ void lightKernel(const Job job, Pane* panes, const painting::Sector* sectors,
                            std::uint32_t count) {
  const std::uint32_t i = threadX();
  if (i < count) lightPane(job, sectors + std::size_t{i} * kSectors, panes[i]);
}

__global__ void paneKernel(const Job job, const Pane* panes, std::uint32_t count, const RegionIndex region,
                           std::uint64_t pixels) {
  forEachPixel(region, pixels, [&](int x, int y, std::uint32_t /*span*/) {
    for (const Pane* pane = panes; pane != panes + count; ++pane) {
      const Rect& reach = pane->reach;
      if (y >= reach.y && y - reach.y < reach.height && x >= reach.x && x - reach.x < reach.width)
        drawPane(job, *pane, x, y);
    }
  });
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

/// A region's place in such a block.
struct RegionAt {
  RegionAt(Bytes& block, const Region& region)
      : slabs(appendTo(block, region.slabs())),
        spans(appendTo(block, region.spans())),
        slabCount(region.index().slabCount) {}

  RegionIndex in(const std::uint8_t* block) const {
    return {reinterpret_cast<const Slab*>(block + slabs), reinterpret_cast<const Span*>(block + spans),
            slabCount};
  }

  std::size_t slabs;
  std::size_t spans;
  std::uint32_t slabCount;
};

auto forPixels(const Region& region) {
  return linear(static_cast<std::uint32_t>(std::min<std::uint64_t>(region.pixelCount(), 1 << 24)));
}

}  // namespace

void paintAsync(ImageView image, const Region& region, const PaintOptions& options, Stream stream) {
  requireDevice();
  validate(image);
  const painting::Panes ovals(image.info, region, options);
  const painting::Patches layout(ovals.rest, options.style);
  std::vector<Rect> reaches;
  // NOLINTNEXTLINE(performance-inefficient-vector-operation): uniting them costs far more.
  for (const Pane& pane : ovals.panes) reaches.push_back(pane.reach);
  const Region reached =
      without(Region::Builder::unite(std::move(reaches), image.info.width, image.info.height), options.clear);
  if (ovals.rest.empty() && reached.empty()) return;

  Bytes tables;
  const RegionAt regionAt(tables, region);
  const RegionAt restAt(tables, ovals.rest);
  const RegionAt reachedAt(tables, reached);
  const std::size_t patchesAt = appendTo(tables, layout.patches);
  const std::size_t patchOfSpan = appendTo(tables, layout.patchOfSpan);
  const std::size_t panesAt = appendTo(tables, ovals.panes);
  const auto paneCount = static_cast<std::uint32_t>(ovals.panes.size());
  const std::size_t sectorBytes = ovals.panes.size() * kSectors * sizeof(painting::Sector);
  void* memory = nullptr;
  check(cudaMallocAsync(&memory, tables.size() + sectorBytes + 2 * layout.cells * sizeof(painting::Cell),
                        stream),
        "allocating the paint's cells");
  const MemoryPool::Loan block(static_cast<std::uint8_t*>(memory), {stream});
  // A copy from pageable memory has read its source by the time that it returns.
  check(cudaMemcpyAsync(memory, tables.data(), tables.size(), cudaMemcpyHostToDevice, stream),
        "copying the region");

  Job job(image, options);
  job.region = regionAt.in(block.get());
  job.samples = reinterpret_cast<painting::Cell*>(block.get() + tables.size() + sectorBytes);
  job.fill = job.samples + layout.cells;
  if (!ovals.rest.empty()) {
    const auto* const patches = reinterpret_cast<const Patch*>(block.get() + patchesAt);
    const auto count = static_cast<std::uint32_t>(layout.patches.size());
    const auto cells = static_cast<std::uint32_t>(layout.cells);
    if (painting::isSmooth(options.style))
      launch(cellKernel<true>, linear(cells), stream, job, patches, count, cells);
    launch(cellKernel<false>, linear(cells), stream, job, patches, count, cells);
    launch(patchKernel, forPixels(ovals.rest), stream, job, patches,
           reinterpret_cast<const std::uint32_t*>(block.get() + patchOfSpan), restAt.in(block.get()),
           ovals.rest.pixelCount());
  }
  if (reached.empty()) return;
  auto* const panes = reinterpret_cast<Pane*>(block.get() + panesAt);
  auto* const sectors = reinterpret_cast<painting::Sector*>(block.get() + tables.size());
  launch(sectorKernel, linear(paneCount * kSectors), stream, job, panes, sectors, paneCount * kSectors);
  launch(lightKernel, linear(paneCount), stream, job, panes, sectors, paneCount);
  launch(paneKernel, forPixels(reached), stream, job, panes, paneCount, reachedAt.in(block.get()),
         reached.pixelCount());
}

}  // namespace chaoscrypt::cuda
