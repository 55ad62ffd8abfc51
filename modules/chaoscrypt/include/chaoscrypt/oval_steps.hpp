// The steps that paint ovals, which the CPU and the GPU share as they do those of paint_steps.hpp.
//
// The visible ring around an oval is sampled in sectors. Their first harmonics carry its colours inward, as
// those of hair and collar would be behind frosted glass, and towards the middle one tone takes over.
#pragma once

#include "chaoscrypt/ovals.hpp"
#include "chaoscrypt/paint_steps.hpp"

namespace chaoscrypt::painting {

inline constexpr int kSectors = 32;
inline constexpr int kHarmonics = 5;
inline constexpr std::int64_t kOne = OvalAxes::kRadius;

CHAOSCRYPT_SHARED constexpr std::int64_t percent(std::int64_t count) {
  return count * kOne / 100;
}

struct Sector {
  std::int32_t channels[3];  ///< Of 65535, as are all colours here.
  std::int32_t weight;       ///< The samples that were visible.
};

/// One oval, and how it is lit.
struct Pane {
  OvalAxes axes;
  Rect bounds;
  Rect reach;  ///< With its fade, and within the image.
  bool hasTone;
  std::int32_t tone[3];
  std::int32_t harmonics[kHarmonics][3];
};

/// All that depends only on the region and the options.
struct Panes {
  static constexpr int kFadePercent = 115;

  Panes(const ImageInfo& image, const Region& region, const PaintOptions& options);

  std::vector<Pane> panes;  ///< The nearest is last.
  Region rest;              ///< What is left of the region.
};

/// `step` is in 256ths of a turn. Bhaskara's approximation needs no library.
CHAOSCRYPT_SHARED std::int64_t sine(int step) {
  const std::int64_t within = step % 128;
  const std::int64_t product = within * (128 - within);
  return (step % 256 < 128 ? 16 : -16) * kOne * product / (5 * 128 * 128 - 4 * product);
}

/// Rises from 0 to kOne while `t` does, and is flat at both ends.
CHAOSCRYPT_SHARED std::int64_t eased(std::int64_t t) {
  return t <= 0 ? 0 : t >= kOne ? kOne : t * t * (3 * kOne - 2 * t) / (kOne * kOne);
}

/// Adds the pixel at a point, which is given in radii, unless it is covered, transparent or not in the image.
CHAOSCRYPT_SHARED void addSample(const Job& job, const RegionIndex& covered, const Pane& pane,
                                 std::int64_t across, std::int64_t down, Sector& sum) {
  const std::int64_t x = pane.axes.twiceX + across * pane.bounds.width / kOne;
  const std::int64_t y = pane.axes.twiceY + down * pane.bounds.height / kOne;
  if (x < 0 || y < 0 || x / 2 >= job.width || y / 2 >= job.height) return;
  const auto row = static_cast<int>(y / 2);
  const auto column = static_cast<std::uint32_t>(x / 2);
  forEachUncovered(covered, row, column, column + 1, [&](int at) {
    if (job.colours < job.channels && job.load(at, row, job.colours) < job.full() / 2) return;
    for (int c = 0; c < job.colours; ++c)
      sum.channels[c] += static_cast<std::int32_t>(job.load(at, row, c) * (65535 / job.full()));
    ++sum.weight;
  });
}

CHAOSCRYPT_SHARED Sector meanOf(Sector sum) {
  for (int c = 0; c < 3 && sum.weight > 0; ++c) sum.channels[c] /= sum.weight;
  return sum;
}

CHAOSCRYPT_SHARED std::int32_t lightOf(const Job& job, const Sector& colour) {
  return (colour.channels[0] + colour.channels[1] + colour.channels[2]) / job.colours;
}

CHAOSCRYPT_SHARED Sector sampleSector(const Job& job, const Pane& pane, int sector) {
  Sector sum{};
  for (int step = sector * 256 / kSectors + 1; step < (sector + 1) * 256 / kSectors; step += 2) {
    for (std::int64_t radius = percent(105); radius < percent(135); radius += percent(8))
      addSample(job, job.region, pane, sine(step + 64) * radius / kOne, sine(step) * radius / kOne, sum);
  }
  return meanOf(sum);
}

/// The only step that reads covered pixels. Rounding the channels one by one would change the hue.
CHAOSCRYPT_SHARED Sector roundedMiddle(const Job& job, const Pane& pane) {
  Sector sum{};
  for (int i = 0; i < 256; ++i)
    addSample(job, {}, pane, percent(5) * (i % 16) - percent(37), percent(5) * (i / 16) - percent(37), sum);
  Sector mean = meanOf(sum);
  const auto rounded = [](std::int32_t value, std::int32_t levels) {
    const std::int32_t step = levels * 257;
    return (value + 256 * 257 + step / 2) / step * step - 256 * 257;
  };
  if (job.colours == 1) {
    mean.channels[0] = rounded(mean.channels[0], job.component == Component::Light ? 16 : 8);
  } else {
    const std::int32_t green = rounded(mean.channels[1], 16);
    for (const int c : {0, 2, 1}) mean.channels[c] = green + rounded(mean.channels[c] - mean.channels[1], 16);
  }
  for (std::int32_t& value : mean.channels) value = value < 0 ? 0 : value > 65535 ? 65535 : value;
  return mean;
}

/// A warm gray, about as bright as the brighter half of the ring, with a little of its colour.
CHAOSCRYPT_SHARED void takeFrost(const Job& job, const Sector* sectors, const Sector& mean, Pane& pane) {
  if (job.component != Component::Light) {
    pane.tone[0] =
        (job.component == Component::BlueDifference ? 119 : 138) * 257 + (mean.channels[0] - 128 * 257) / 5;
    return;
  }
  const std::int64_t level = lightOf(job, mean);
  std::int64_t above = 0;
  std::int64_t weight = 1;
  for (int s = 0; s < kSectors; ++s) {
    const std::int64_t rise = lightOf(job, sectors[s]) - level;
    above += rise > 0 ? rise * sectors[s].weight : 0;
    weight += sectors[s].weight;
  }
  const std::int64_t lifted = level * 2 / 3 + above * 3 / 2 / weight + 68 * 257;
  const std::int64_t light = lifted < 198 * 257 ? lifted : 198 * 257;
  for (int c = 0; c < job.colours; ++c) {
    const int warmth = job.colours == 1 ? 100 : c == 1 ? 97 : (c == 0) == job.blueFirst ? 89 : 109;
    pane.tone[c] = static_cast<std::int32_t>(light * warmth / 100 + (mean.channels[c] - level) / 5);
  }
}

/// From the pane's kSectors sectors. What is missing of one counts as their mean.
CHAOSCRYPT_SHARED void lightPane(const Job& job, const Sector* sectors, Pane& pane) {
  Sector sum{};
  for (int s = 0; s < kSectors; ++s) {
    for (int c = 0; c < job.colours; ++c) sum.channels[c] += sectors[s].channels[c] * sectors[s].weight;
    sum.weight += sectors[s].weight;
  }
  Sector mean = meanOf(sum);
  for (int c = 0; c < job.colours; ++c) {
    if (mean.weight == 0) mean.channels[c] = 128 * 257;
    std::int64_t sums[kHarmonics] = {};
    for (int s = 0; s < kSectors; ++s) {
      const int step = (2 * s + 1) * 128 / kSectors;
      const std::int64_t rise = std::int64_t{sectors[s].channels[c] - mean.channels[c]} * sectors[s].weight;
      for (int h = 1; h < kHarmonics; ++h) sums[h] += rise * sine((h + 1) / 2 * step + h % 2 * 64);
    }
    pane.harmonics[0][c] = mean.channels[c];
    // Less than their due, since a sharp change in the ring makes them overshoot.
    for (int h = 1; h < kHarmonics; ++h)
      pane.harmonics[h][c] =
          static_cast<std::int32_t>(sums[h] * (h < 3 ? 16 : 12) / (10 * kOne * 16 * kSectors));
  }
  if (pane.hasTone) return;
  const Sector tint = job.style == PaintStyle::Tinted ? roundedMiddle(job, pane) : Sector{};
  if (tint.weight == 0) return takeFrost(job, sectors, mean, pane);
  for (int c = 0; c < job.colours; ++c) pane.tone[c] = tint.channels[c];
}

/// Lays a pane over a pixel within its reach. Every pane must be lit first.
CHAOSCRYPT_SHARED void drawPane(const Job& job, const Pane& pane, int x, int y) {
  constexpr std::int64_t kEdge = kOne * Panes::kFadePercent * Panes::kFadePercent / 10000;
  const std::int64_t u = pane.axes.across(x);
  const std::int64_t v = pane.axes.down(y);
  const std::int64_t cover = eased((kEdge - OvalAxes::reach(u, v)) * kOne / (kEdge - kOne));
  if (cover == 0) return;
  // The light comes from the upper left.
  const std::int64_t away = OvalAxes::reach(u + percent(8), v + percent(5));
  const std::int64_t ofTone = percent(96) - percent(72) * eased((away - percent(5)) * 100 / 115) / kOne;
  const std::int64_t shade = job.component == Component::Light ? percent(106) - away / 10 - v / 20 : kOne;
  const std::int64_t waves[kHarmonics] = {kOne, u, v, (u * u - v * v) / kOne, 2 * u * v / kOne};
  for (int c = 0; c < job.channels; ++c) {
    std::int64_t value = 65535;
    if (c < job.colours) {
      std::int64_t around = 0;
      for (int h = 0; h < kHarmonics; ++h) around += waves[h] * pane.harmonics[h][c];
      value = (around * (kOne - ofTone) + pane.tone[c] * shade * ofTone) / (kOne * kOne);
      value = value < 0 ? 0 : value > 65535 ? 65535 : value;
    }
    const std::int64_t below = cover == kOne ? 0 : job.load(x, y, c) * (job.wide ? 1 : 257);
    value = (value * cover + below * (kOne - cover)) / kOne;
    job.store(x, y, c, static_cast<std::uint32_t>(job.wide ? value : (value + 128) / 257));
  }
}

}  // namespace chaoscrypt::painting
