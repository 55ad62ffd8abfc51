// Checks the planes of a 4:2:0 frame, and finds a region's chroma in them.
#include "chaoscrypt/frame.hpp"

#include "chaoscrypt/error.hpp"

namespace chaoscrypt {
namespace {

struct YuvFacts {
  const char* name;
  Sample sample;
  std::size_t planes;
};

YuvFacts factsOf(Yuv layout) {
  switch (layout) {
    case Yuv::Nv12:
      return {"NV12", Sample::U8, 2};
    case Yuv::I420:
      return {"I420", Sample::U8, 3};
    case Yuv::P010:
      return {"P010", Sample::U16, 2};
  }
  throw Error(ErrorCode::BadArgument, "the YUV layout is unknown.");
}

/// Whether the planes already lie as the joined image does.
bool liesJoined(const FrameView& frame) {
  if (frame.planes == 3 && frame.stride[0] != frame.info.rowBytes()) return false;
  for (int i = 1; i < frame.planes; ++i) {
    const ImageView above = frame.plane(i - 1);
    if (frame.data[i] != above.row(above.info.height) ||
        frame.stride[i] * (frame.planes - 1) != frame.stride[0])
      return false;
  }
  return true;
}

}  // namespace

FrameView yuvFrame(Yuv layout, const std::vector<ImageView>& planes) {
  const YuvFacts facts = factsOf(layout);
  const auto require = [&facts](bool condition, const auto& cause) {
    if (!condition)
      throw Error(ErrorCode::BadArgument, std::string("not a frame of ") + facts.name + ": " + cause() + ".");
  };
  require(planes.size() == 1 || planes.size() == facts.planes,
          [&] { return "give one joined image, or " + std::to_string(facts.planes) + " planes"; });
  for (const ImageView& plane : planes) validate(plane);
  const ImageInfo& first = planes[0].info;
  const PixelFormat gray{facts.sample, Layout::Gray};
  require(first.format == gray, [&] { return "it is " + first.name() + ", and must be " + gray.name(); });
  const bool joined = planes.size() == 1;
  require(first.width % 2 == 0 && first.height % (joined ? 3 : 2) == 0, [&] {
    return "it is " + first.name() +
           ". The picture's sides must be even, and the joined image half as high again";
  });

  FrameView frame(planes[0]);
  if (joined) return frame;
  frame.info.height += first.height / 2;
  frame.planes = static_cast<int>(planes.size());
  for (int i = 1; i < frame.planes; ++i) {
    frame.data[i] = planes[i].data;
    frame.stride[i] = planes[i].stride;
    // Interleaved chroma may come as one channel or as two.
    const ImageInfo& given = planes[i].info;
    const ImageInfo wanted = frame.plane(i).info;
    require(given.format.sample == facts.sample && given.rowBytes() == wanted.rowBytes() &&
                given.height == wanted.height,
            [&] { return "a chroma plane is " + given.name() + ", and must be " + wanted.name(); });
    for (int earlier = 0; earlier < i; ++earlier)
      require(overlap(planes[earlier], planes[i]) == Overlap::None, [] { return "its planes share memory"; });
  }
  frame.info.validate();
  if (liesJoined(frame)) frame.planes = 1;
  return frame;
}

Region withChroma(Yuv layout, const Region& picture) {
  const bool interleaved = factsOf(layout).planes == 2;
  const int width = picture.imageWidth();
  const int height = picture.imageHeight();
  const std::vector<Rect> luma = picture.snapped(2).rects();
  std::vector<Rect> all = luma;
  for (const Rect& rect : luma) {
    if (interleaved) {
      all.push_back({rect.x, height + rect.y / 2, rect.width, rect.height / 2});
      continue;
    }
    // Chroma rows are numbered through both planes. The even ones lie on the left, the odd ones on the right.
    for (const int first : {rect.y / 2, (height + rect.y) / 2}) {
      for (const int side : {0, 1}) {
        const int top = (first + 1 - side) / 2;
        const int bottom = (first + rect.height / 2 + 1 - side) / 2;
        if (top < bottom)
          all.push_back({(side * width + rect.x) / 2, height + top, rect.width / 2, bottom - top});
      }
    }
  }
  return Region::Builder::unite(std::move(all), width, height + height / 2);
}

FrameView forReading(const ConstFrameView& view) {
  FrameView frame;
  frame.info = view.info;
  frame.planes = view.planes;
  for (int i = 0; i < view.planes; ++i) {
    frame.data[i] = const_cast<std::uint8_t*>(view.data[i]);
    frame.stride[i] = view.stride[i];
  }
  return frame;
}

Overlap overlapOfFrames(const ConstFrameView& a, const ConstFrameView& b) {
  int same = 0;
  for (int i = 0; i < a.planes; ++i) {
    for (int j = 0; j < b.planes; ++j) {
      const Overlap shared = overlap(a.plane(i), b.plane(j));
      if (shared == Overlap::None) continue;
      if (shared == Overlap::Partial || i != j) return Overlap::Partial;
      ++same;
    }
  }
  if (same == 0) return Overlap::None;
  return same == a.planes && same == b.planes ? Overlap::Same : Overlap::Partial;
}

}  // namespace chaoscrypt
