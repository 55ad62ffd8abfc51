// Cuts a region into patches, and paints them on the CPU.
#include <numeric>

#include "base/parallel.hpp"
#include "chaoscrypt/error.hpp"
#include "chaoscrypt/paint_steps.hpp"

namespace chaoscrypt {
namespace painting {
namespace {

/// For each span, the first span of the connected part that it lies in.
std::vector<std::uint32_t> connect(const Region& region) {
  const std::vector<Span>& spans = region.spans();
  std::vector<std::uint32_t> first(spans.size());
  std::iota(first.begin(), first.end(), 0);
  const auto root = [&first](std::uint32_t span) {
    while (first[span] != span) span = first[span] = first[first[span]];
    return span;
  };
  const auto end = [&spans](std::uint32_t span) { return spans[span].x + spans[span].width; };
  for (std::size_t s = 1; s < region.slabs().size(); ++s) {
    const Slab& upper = region.slabs()[s - 1];
    const Slab& lower = region.slabs()[s];
    if (upper.y + upper.height != lower.y) continue;
    for (std::uint32_t a = upper.firstSpan, b = lower.firstSpan;
         a < upper.firstSpan + upper.spanCount && b < lower.firstSpan + lower.spanCount;
         ++(end(a) < end(b) ? a : b)) {
      if (spans[a].x >= end(b) || spans[b].x >= end(a)) continue;
      const auto [kept, joined] = std::minmax({root(a), root(b)});
      first[joined] = kept;
    }
  }
  for (std::uint32_t span = 0; span < first.size(); ++span) first[span] = root(span);
  return first;
}

/// A patch has about a thousand cells at most, as filling them takes the square of that.
int cellSideFor(const Rect& bounds, PaintStyle style) {
  const double size = std::sqrt(static_cast<double>(bounds.width) * bounds.height);
  const double across = style == PaintStyle::Smooth ? 20 : 9;
  return static_cast<int>(
      std::ceil(std::max({3.0, size / across, std::max(bounds.width, bounds.height) / 128.0})));
}

}  // namespace

Patches::Patches(const ImageInfo& image, const Region& region, PaintStyle style)
    : patchOfSpan(connect(region)) {
  requirePaintable(image.format, style);
  if (region.imageWidth() != image.width || region.imageHeight() != image.height)
    throw Error(ErrorCode::BadArgument, "the region was made for an image of another size.");

  std::vector<Rect> parts;
  const std::vector<Rect> rects = region.rects();
  for (std::size_t span = 0; span < rects.size(); ++span) {
    const bool opens = patchOfSpan[span] == span;
    if (opens) parts.push_back(rects[span]);
    patchOfSpan[span] = opens ? parts.size() - 1 : patchOfSpan[patchOfSpan[span]];
    parts[patchOfSpan[span]] = hull(parts[patchOfSpan[span]], rects[span]);
  }
  // Specks or nested rings would each sample the same pixels again.
  std::uint64_t sampled = 0;
  for (const Rect& part : parts) sampled += (part.width + 12ULL) * (part.height + 12ULL);
  if (parts.size() > 65536 || sampled > 8 * image.pixels()) {
    parts.assign(region.empty() ? 0 : 1, region.bounds());
    std::fill(patchOfSpan.begin(), patchOfSpan.end(), 0);
  }
  for (const Rect& part : parts) {
    const int side = cellSideFor(part, style);
    const auto count = [side](int length) { return (length + side - 1) / side + 2; };
    patches.push_back({part.x - side, part.y - side, side, count(part.width), count(part.height), cells});
    cells += static_cast<std::size_t>(patches.back().columns) * patches.back().rows;
  }
}

Job::Job(ImageView image, const PaintOptions& options)
    : pixels(image.data),
      stride(image.stride),
      width(image.info.width),
      height(image.info.height),
      channels(static_cast<int>(image.info.format.channels())),
      colours(static_cast<int>(image.info.format.colours())),
      wide(image.info.format.sample == Sample::U16),
      style(options.style),
      colour{options.colour[0], options.colour[1], options.colour[2]},
      seed(options.seed) {}

}  // namespace painting

void requirePaintable(PixelFormat format, PaintStyle style) {
  if ((format.sample != Sample::U8 && format.sample != Sample::U16) || format.layout == Layout::Cmyk) {
    throw Error(ErrorCode::BadArgument, "paint takes gray or RGB pixels of 8 or 16 bits, and these are " +
                                            format.name() + ". Convert the image first.");
  }
  if (style < PaintStyle::Smooth || style > PaintStyle::Noise)
    throw Error(ErrorCode::BadArgument, "the style of paint is unknown.");
}

void paint(ImageView image, const Region& region, const PaintOptions& options) {
  validate(image);
  const painting::Patches layout(image.info, region, options.style);
  std::vector<painting::Cell> samples(layout.cells);
  std::vector<painting::Cell> fill(layout.cells);
  painting::Job job(image, options);
  job.region = region.index();
  job.samples = samples.data();
  job.fill = fill.data();

  const int threads = threadCount(region.pixelCount() * image.info.format.pixelBytes(), options.threads);
  parallelFor(layout.patches.size(), threads, [&](std::size_t i) {
    const painting::Patch& patch = layout.patches[i];
    const int cells = patch.columns * patch.rows;
    for (int cell = 0; cell < cells && job.style == PaintStyle::Smooth; ++cell) sampleCell(job, patch, cell);
    for (int cell = 0; cell < cells; ++cell) fillCell(job, patch, cell);
  });
  for (const Slab& slab : region.slabs()) {
    parallelFor(
        slab.height, threadCount(std::uint64_t{slab.height} * slab.rowPixels * job.channels, options.threads),
        [&](std::size_t row) {
          const painting::Job own = job;  // No store can change a local, so its fields stay in registers.
          for (std::uint32_t s = slab.firstSpan; s < slab.firstSpan + slab.spanCount; ++s) {
            const Span& span = region.spans()[s];
            drawRun(own, layout.patches[layout.patchOfSpan[s]], static_cast<int>(slab.y + row),
                    static_cast<int>(span.x), static_cast<int>(span.x + span.width));
          }
        });
  }
}

}  // namespace chaoscrypt
