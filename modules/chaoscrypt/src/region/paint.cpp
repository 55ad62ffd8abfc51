// Cuts a region into ovals and patches, and paints them on the CPU.
#include "base/parallel.hpp"
#include "chaoscrypt/error.hpp"
#include "chaoscrypt/oval_steps.hpp"

namespace chaoscrypt {
namespace painting {
namespace {

/// A patch has about a thousand cells at most, as filling them takes the square of that.
int cellSideFor(const Rect& bounds, PaintStyle style) {
  const double size = std::sqrt(static_cast<double>(bounds.width) * bounds.height);
  const double across = isSmooth(style) ? 20 : 9;
  return static_cast<int>(
      std::ceil(std::max({3.0, size / across, std::max(bounds.width, bounds.height) / 128.0})));
}

Pane paneOf(const Oval& oval, const ImageInfo& image) {
  const Rect& bounds = oval.bounds;
  const auto faded = [](std::int64_t start, std::int64_t side, std::int64_t end) {
    const std::int64_t fade = side * (Panes::kFadePercent - 100) / 200 + 1;
    const auto first = static_cast<int>(std::clamp<std::int64_t>(start - fade, 0, end));
    return std::pair(first, static_cast<int>(std::clamp<std::int64_t>(start + side + fade, 0, end)) - first);
  };
  const auto [x, width] = faded(bounds.x, bounds.width, image.width);
  const auto [y, height] = faded(bounds.y, bounds.height, image.height);
  const Colour tint = oval.tint.value_or(Colour());
  return {OvalAxes(bounds),
          bounds,
          {x, y, width, height},
          oval.tint.has_value(),
          {tint[0] * 257, tint[1] * 257, tint[2] * 257},
          {}};
}

void paintPatches(Job job, const Region& region, int threads) {
  const Patches layout(region, job.style);
  std::vector<Cell> samples(layout.cells);
  std::vector<Cell> fill(layout.cells);
  job.samples = samples.data();
  job.fill = fill.data();
  parallelFor(layout.patches.size(), threadCount(region.pixelCount() * job.channels, threads),
              [&](std::size_t i) {
                const Patch& patch = layout.patches[i];
                const int cells = patch.columns * patch.rows;
                for (int cell = 0; cell < cells && isSmooth(job.style); ++cell) sampleCell(job, patch, cell);
                for (int cell = 0; cell < cells; ++cell) fillCell(job, patch, cell);
              });
  for (const Slab& slab : region.slabs()) {
    parallelFor(slab.height, threadCount(std::uint64_t{slab.height} * slab.rowPixels * job.channels, threads),
                [&](std::size_t row) {
                  const Job own = job;  // No store can change a local, so its fields stay in registers.
                  for (std::uint32_t s = slab.firstSpan; s < slab.firstSpan + slab.spanCount; ++s) {
                    const Span& span = region.spans()[s];
                    drawRun(own, layout.patches[layout.patchOfSpan[s]], static_cast<int>(slab.y + row),
                            static_cast<int>(span.x), static_cast<int>(span.x + span.width));
                  }
                });
  }
}

void paintPanes(const Job& job, std::vector<Pane>& panes, const Region& clear, int threads) {
  for (Pane& pane : panes) {
    std::array<Sector, kSectors> sectors{};
    for (int s = 0; s < kSectors; ++s) sectors[s] = sampleSector(job, pane, s);
    lightPane(job, sectors.data(), pane);
  }
  for (const Pane& pane : panes) {
    const Rect& reach = pane.reach;
    const std::uint64_t samples = static_cast<std::uint64_t>(reach.width) * reach.height * job.channels;
    parallelFor(reach.height, threadCount(samples, threads), [&](std::size_t row) {
      const Job ownJob = job;
      const Pane ownPane = pane;
      const int y = reach.y + static_cast<int>(row);
      forEachUncovered(clear.index(), y, reach.x, reach.x + reach.width,
                       [&](int x) { drawPane(ownJob, ownPane, x, y); });
    });
  }
}

}  // namespace

Panes::Panes(const ImageInfo& image, const Region& region, const PaintOptions& options) : rest(region) {
  requirePaintable(image.format, options.style);
  for (const Region* given : {&region, options.clear.empty() ? &region : &options.clear}) {
    if (given->imageWidth() != image.width || given->imageHeight() != image.height)
      throw Error(ErrorCode::BadArgument, "the region was made for an image of another size.");
  }
  if (options.ovals.empty() || options.style < PaintStyle::Frosted) return;
  std::vector<Rect> bounds;
  for (const Oval& oval : options.ovals) {
    Pane pane = paneOf(oval, image);
    pane.hasTone = pane.hasTone && options.style == PaintStyle::Tinted;
    if (pane.reach.width > 0 && pane.reach.height > 0) panes.push_back(pane);
    bounds.push_back(oval.bounds);
  }
  const auto areaOf = [](const Pane& pane) { return std::int64_t{pane.bounds.width} * pane.bounds.height; };
  std::stable_sort(panes.begin(), panes.end(),
                   [&](const Pane& a, const Pane& b) { return areaOf(a) < areaOf(b); });
  rest = without(region, without(regionOfOvals(bounds, image.width, image.height), options.clear));
}

Patches::Patches(const Region& region, PaintStyle style) : patchOfSpan(firstSpansOfParts(region)) {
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
  if (parts.size() > 65536 || sampled > 8ULL * region.imageWidth() * region.imageHeight()) {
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
      blueFirst(image.info.format == image.info.format.withBlueFirst(true)),
      component(options.component),
      style(options.style),
      colour{options.colour[0], options.colour[1], options.colour[2]},
      seed(options.seed) {}

}  // namespace painting

void requirePaintable(PixelFormat format, PaintStyle style) {
  if ((format.sample != Sample::U8 && format.sample != Sample::U16) || format.layout == Layout::Cmyk) {
    throw Error(ErrorCode::BadArgument, "paint takes gray or RGB pixels of 8 or 16 bits, and these are " +
                                            format.name() + ". Convert the image first.");
  }
  if (style < PaintStyle::Smooth || style > PaintStyle::Tinted)
    throw Error(ErrorCode::BadArgument, "the style of paint is unknown.");
}

std::optional<PaintStyle> paintStyleNamed(std::string_view name) {
  for (std::size_t i = 0; i < kPaintStyleNames.size(); ++i) {
    if (kPaintStyleNames[i] == name) return static_cast<PaintStyle>(i);
  }
  return std::nullopt;
}

void paint(ImageView image, const Region& region, const PaintOptions& options) {
  validate(image);
  painting::Panes layout(image.info, region, options);
  painting::Job job(image, options);
  job.region = region.index();
  painting::paintPatches(job, layout.rest, options.threads);
  painting::paintPanes(job, layout.panes, options.clear, options.threads);
}

std::optional<Colour> tintOf(ConstImageView image, const Rect& oval, Component component) {
  validate(image);
  requirePaintable(image.info.format, PaintStyle::Tinted);
  painting::Job job({image.info, const_cast<std::uint8_t*>(image.data), image.stride}, {});
  job.component = component;
  const painting::Sector tint = roundedMiddle(job, painting::paneOf({oval}, image.info));
  if (tint.weight == 0) return std::nullopt;
  Colour colour{};
  for (int c = 0; c < job.colours; ++c) colour[c] = static_cast<std::uint8_t>(tint.channels[c] / 257);
  return colour;
}

}  // namespace chaoscrypt
