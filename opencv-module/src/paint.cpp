#include "opencv2/chaoscrypt/paint.hpp"

#include "arrays.hpp"
#include "chaoscrypt/cuda/paint.hpp"
#include "chaoscrypt/growth.hpp"
#include "options.hpp"

namespace cv::chaoscrypt {
namespace {

struct Request {
  engine::Region region;
  engine::PaintOptions options;
};

/// Refuses all that paint would, before the output is touched.
Request requestFrom(const PaintParams& params, InputArray region, const engine::ImageInfo& image) {
  Request request{regionFrom(region, image).value_or(engine::Region::whole(image.width, image.height)),
                  {static_cast<engine::PaintStyle>(params.style), {}, 0, params.threads}};
  if (params.snap) request.region = engine::grownInArray(request.region);
  if (request.region.empty() && !params.allowEmptyRegion)
    refuseArgument("the region covers no pixel of the image, so nothing would be hidden.");
  for (int c = 0; c < 3; ++c) request.options.colour[c] = saturate_cast<uchar>(params.colour[c]);
  engine::requirePaintable(image.format, request.options.style);
  return request;
}

}  // namespace

PaintParams::PaintParams() : style(PAINT_SMOOTH), snap(true), allowEmptyRegion(false), threads(0) {}

void paint(InputArray src, OutputArray dst, InputArray region, const PaintParams& params) {
  guard("paint", [&] {
    const Source source(src, false);
    const Request request = requestFrom(params, region, source.view().info);
    Target target(dst, source.onDevice());
    engine::route::paint(source.placed(), target.allocate(source.view().info), request.region,
                         request.options);
    target.commit();
  });
}

void paintAsync(cuda::GpuMat& image, CUstream_st* stream, InputArray region, const PaintParams& params) {
  guard("paintAsync", [&] {
    const engine::ConstImageView view = Source(image, false).view();
    const Request request = requestFrom(params, region, view.info);
    engine::cuda::paintAsync({view.info, image.data, view.stride}, request.region, request.options, stream);
  });
}

void paintAsync(cuda::GpuMat& image, cuda::Stream& stream, InputArray region, const PaintParams& params) {
  paintAsync(image, static_cast<CUstream_st*>(stream.cudaPtr()), region, params);
}

}  // namespace cv::chaoscrypt
