// Holds a batch of the kernels, emulated or on a GPU, against the reference back end.
#pragma once

#include <list>

#include "chaoscrypt/cuda/backend.hpp"
#include "cuda/placed_image.hpp"
#include "region/covered.hpp"
#include "support/cases.hpp"
#include "support/cpu_cipher.hpp"

namespace chaoscrypt::test {

struct BatchCase {
  Case test;
  std::optional<Yuv> planes =
      std::nullopt;  ///< The gray image is a frame's joined one, and its planes lie apart.
};

inline std::vector<BatchCase> yuvCases() {
  std::vector<BatchCase> cases;
  for (const Yuv layout : {Yuv::Nv12, Yuv::I420, Yuv::P010}) {
    const ImageInfo joined{202, 189, {layout == Yuv::P010 ? Sample::U16 : Sample::U8, Layout::Gray}};
    const Region faces = Region::fromRects(overlappingRects(40, 202, 126), 202, 126);
    cases.push_back({{"a whole frame", joined}, layout});
    cases.push_back({{"faces in a frame", joined, withChroma(layout, faces)}, layout});
    cases.push_back(
        {{"a rectangle across planes", joined, Region::fromRects({{90, 100, 30, 80}}, 202, 189)}, layout});
  }
  return cases;
}

/// An image in one buffer with noise around its rows, and with a frame's planes in reverse order.
class PlacedFrame {
 public:
  PlacedFrame(const BatchCase& item, ConstImageView pixels, Placement where) {
    view.info = pixels.info;
    view.planes = !item.planes ? 1 : *item.planes == Yuv::I420 ? 3 : 2;
    std::size_t bytes = 0;
    for (int i = 0; i < view.planes; ++i) bytes += where.bytesFor(view.plane(i).info);
    buffer = noise({static_cast<int>(bytes), 1, kGray8});
    for (int i = 0; i < view.planes; ++i) {
      bytes -= where.bytesFor(view.plane(i).info);
      const ImageView plane = where.view(view.plane(i).info, buffer.view().data + bytes);
      view.data[i] = plane.data;
      view.stride[i] = plane.stride;
    }
    // The joined image's bytes are those of the planes, one after another.
    const std::uint8_t* next = pixels.data;
    for (int i = 0; i < view.planes; ++i) {
      const ImageView plane = view.plane(i);
      copyImage({plane.info, next, plane.info.rowBytes()}, plane);
      next += plane.info.rowBytes() * plane.info.height;
    }
  }

  Image buffer;
  FrameView view;
};

/// What one image's kernels found.
struct Found {
  Bytes tags;
  bool failed;
};
/// Runs tasks whose frames lie in these buffers.
using RunBatch = std::function<std::vector<Found>(cuda::Direction, std::vector<cuda::Task>,
                                                  const std::vector<ImageView>&)>;

/// Seals and opens the images as one batch. Some are in place; at the opening, some are damaged and some
/// refused. `turn` picks which.
inline void checkBatch(const std::vector<BatchCase>& cases, std::size_t turn, const RunBatch& run) {
  struct Item {
    Image plain;
    Sealing sealing;
    Sealed sealed;
  };
  const Encryptor encryptor(Key::generateRaw());
  std::vector<Item> items;
  for (const auto& [test, planes] : cases) {
    Item item{test.image(), encryptor.begin(test.info, test.options(), test.alphaOmitted), {}};
    item.sealed = sealWith(item.sealing, item.plain.view(), kReference);
    items.push_back(std::move(item));
  }

  for (const cuda::Direction direction : {cuda::Direction::Seal, cuda::Direction::Open}) {
    const bool opening = direction == cuda::Direction::Open;
    std::list<PlacedFrame> frames;
    std::vector<ImageView> buffers;
    std::vector<cuda::Task> tasks;
    struct Expected {
      const PlacedFrame* result;
      PlacedFrame pixels;
      bool failed;
    };
    std::vector<Expected> expected;
    for (std::size_t i = 0; i < items.size(); ++i) {
      const Item& item = items[i];
      const Region& region = item.sealing.plan.region;
      const bool inPlace = (i + turn) % 2 == 1;
      const bool damaged = opening && (i + turn) % 5 == 2 && !region.empty();
      const bool refused = opening && (i + turn) % 7 == 4 && !damaged;
      Image source = Image::copyOf((opening ? item.sealed.cipher : item.plain).view());
      // The last byte of a pixel, which is alpha where that is left out.
      if (damaged) *(source.view().at(region.rects().back().x + 1, region.rects().back().y) - 1) ^= 1;
      Image result = Image::copyOf((damaged || refused ? source
                                    : opening          ? item.plain
                                                       : item.sealed.cipher)
                                       .view());
      const ImageInfo& info = result.info();
      if (!inPlace && (damaged || refused))
        zeroCovered(result.view(), refused ? Region::whole(info.width, info.height) : region, 1);

      const auto [fromPlace, toPlace] = kPlacements[(i + turn) % std::size(kPlacements)];
      const auto place = [&](ConstImageView pixels, Placement where) {
        buffers.push_back(frames.emplace_back(cases[i], pixels, where).buffer.view());
        return frames.back().view;
      };
      const FrameView from = place(source.view(), fromPlace);
      const FrameView to = inPlace ? from : place(noise(info, 7).view(), toPlace);
      tasks.push_back({refused ? nullptr : &item.sealing.plan, from, to, &item.sealed.envelope});
      expected.push_back({&frames.back(), {cases[i], result.view(), inPlace ? fromPlace : toPlace}, damaged});
    }

    const std::vector<Found> found = run(direction, tasks, buffers);
    for (std::size_t i = 0; i < items.size(); ++i) {
      SCOPED_TRACE(cases[i].test.name + (opening ? ", opening image " : ", sealing image ") +
                   std::to_string(i));
      EXPECT_TRUE(samePixels(expected[i].result->buffer.view(), expected[i].pixels.buffer.view()));
      EXPECT_TRUE(opening ? found[i].failed == expected[i].failed
                          : found[i].tags == items[i].sealed.envelope.tags);
    }
  }
}

/// One in every `slices` of all cases, and small images of one size, which share their tables.
inline std::vector<BatchCase> mixedCases(std::size_t slice, std::size_t slices) {
  std::vector<BatchCase> all = yuvCases();
  for (const Case& test : allCases()) all.push_back({test});
  std::vector<BatchCase> cases;
  for (std::size_t i = slice; i < all.size(); i += slices) cases.push_back(all[i]);
  cases.insert(cases.end(), 4, {{"a crop", {24, 24, kRgb8}}});
  return cases;
}

/// Enough for every launch to upload its jobs.
inline std::vector<BatchCase> manyFaceCases() {
  constexpr int kFrames = 40;
  std::vector<BatchCase> cases;
  cases.reserve(kFrames);
  for (int i = 0; i < kFrames; ++i)
    cases.push_back(
        {{"faces", {60, 50, kRgba8}, Region::fromRects({{i, 3, 9, 9 + i}, {20, 20, 1 + i, 7}}, 60, 50)}});
  return cases;
}

}  // namespace chaoscrypt::test
