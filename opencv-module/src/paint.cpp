#include "opencv2/chaoscrypt/paint.hpp"

#include "arrays.hpp"
#include "chaoscrypt/cuda/paint.hpp"
#include "chaoscrypt/growth.hpp"
#include "chaoscrypt/ovals.hpp"
#include "options.hpp"

namespace cv::chaoscrypt {
namespace {

struct Request {
  engine::Region region;
  engine::PaintOptions options;
};

/// A finder clips its rectangles, and an oval within a clipped one would leave a part of the face visible.
engine::Rect unclipped(const engine::Rect& rect, const engine::ImageInfo& image) {
  const int left = rect.x == 0 ? rect.width : 0;
  const int top = rect.y == 0 ? rect.height : 0;
  const int right = rect.x + rect.width == image.width ? rect.width : 0;
  const int bottom = rect.y + rect.height == image.height ? rect.height : 0;
  return {rect.x - left, rect.y - top, rect.width + left + right, rect.height + top + bottom};
}

/// Returns false, and changes nothing, unless the region is a list of rectangles.
bool takeOvals(InputArray region, const engine::ImageInfo& image, Request& request) {
  const auto rects = rectsFrom(region);
  if (!rects) return false;
  std::vector<engine::Rect> bounds;
  for (const engine::Rect& rect : *rects) {
    if (rect.width == 0 || rect.height == 0) continue;
    engine::limits::check(std::max(rect.width, rect.height), engine::limits::kSide / 4, "an oval's side");
    request.options.ovals.push_back({bounds.emplace_back(unclipped(rect, image))});
  }
  request.region = engine::regionOfOvals(bounds, image.width, image.height);
  return true;
}

/// Refuses all that paint would, before the output is touched.
Request requestFrom(const PaintParams& params, InputArray region, const engine::ImageInfo& image) {
  Request request{regionFrom(region, image).value_or(engine::Region::whole(image.width, image.height)),
                  {static_cast<engine::PaintStyle>(params.style), {}, 0, params.threads}};
  const bool round = params.style >= PAINT_FROSTED && takeOvals(region, image, request);
  if (params.snap && !round) request.region = engine::grownInArray(request.region);
  if (request.region.empty() && !params.allowEmptyRegion)
    refuseArgument("the region covers no pixel of the image, so nothing would be hidden.");
  for (int c = 0; c < 3; ++c) request.options.colour[c] = saturate_cast<uchar>(params.colour[c]);
  engine::requirePaintable(image.format, request.options.style);
  return request;
}

}  // namespace

PaintParams::PaintParams()
    : style(PAINT_SMOOTH), snap(true), allowEmptyRegion(false), rgb(false), threads(0) {}

void paint(InputArray src, OutputArray dst, InputArray region, const PaintParams& params) {
  guard("paint", [&] {
    const Source source(src, params.rgb);
    const Request request = requestFrom(params, region, source.view().info);
    Target target(dst, source.onDevice());
    engine::route::paint(source.placed(), target.allocate(source.view().info), request.region,
                         request.options);
    target.commit();
  });
}

void paintAsync(cuda::GpuMat& image, CUstream_st* stream, InputArray region, const PaintParams& params) {
  guard("paintAsync", [&] {
    const engine::ConstImageView view = Source(image, params.rgb).view();
    const Request request = requestFrom(params, region, view.info);
    engine::cuda::paintAsync({view.info, image.data, view.stride}, request.region, request.options, stream);
  });
}

void paintAsync(cuda::GpuMat& image, cuda::Stream& stream, InputArray region, const PaintParams& params) {
  paintAsync(image, static_cast<CUstream_st*>(stream.cudaPtr()), region, params);
}

}  // namespace cv::chaoscrypt
