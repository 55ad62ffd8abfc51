// WebP tiles, or refusals in a build without libwebp.
#include "forms/robust/webp.hpp"

#include <algorithm>
#include <memory>
#include <new>
#include <string>

#include "chaoscrypt/error.hpp"
#include "chaoscrypt/forms/robust.hpp"

#ifdef CHAOSCRYPT_HAVE_ROBUST
#include <webp/decode.h>
#include <webp/encode.h>
#endif

namespace chaoscrypt::robust {

#ifdef CHAOSCRYPT_HAVE_ROBUST

Bytes encodeWebp(ConstImageView picture, std::optional<float> quality) {
  WebPConfig config;
  WebPPicture input;
  if (WebPConfigInit(&config) == 0 || WebPPictureInit(&input) == 0)
    throw Error(ErrorCode::System, "libwebp is not of the version that chaoscrypt was built with.");
  if (quality) {
    config.quality = *quality;
    // Alpha is exact until the colours are poor, and then gives way too.
    config.alpha_quality = std::min(100, static_cast<int>(*quality * 4));
  } else {
    config.lossless = 1;
    config.method = 1;
    config.quality = 25;
  }
  WebPMemoryWriter output;
  WebPMemoryWriterInit(&output);
  const std::unique_ptr<WebPMemoryWriter, void (*)(WebPMemoryWriter*)> outputOwner(&output,
                                                                                   WebPMemoryWriterClear);
  const std::unique_ptr<WebPPicture, void (*)(WebPPicture*)> inputOwner(&input, WebPPictureFree);
  input.use_argb = config.lossless;
  input.width = picture.info.width;
  input.height = picture.info.height;
  input.writer = WebPMemoryWrite;
  input.custom_ptr = &output;
  if (WebPPictureImportRGBA(&input, picture.data, static_cast<int>(picture.stride)) == 0)
    throw std::bad_alloc();
  if (WebPEncode(&config, &input) == 0)
    throw Error(ErrorCode::System, "libwebp failed with error " + std::to_string(input.error_code) + ".");
  return {output.mem, output.mem + output.size};
}

Image decodeWebp(ByteSpan file, int width, int height) {
  WebPBitstreamFeatures features;
  if (WebPGetFeatures(file.data, file.size, &features) == VP8_STATUS_OK && features.has_animation == 0 &&
      features.width == width && features.height == height) {
    Image picture({width, height, kWebpFormat});
    const ImageView view = picture.view();
    if (WebPDecodeRGBAInto(file.data, file.size, view.data, view.stride * height,
                           static_cast<int>(view.stride)) != nullptr) {
      return picture;
    }
  }
  throw Error(ErrorCode::Damaged,
              "damaged: the sender encrypted a picture that is malformed or of another size.");
}

#else

Bytes encodeWebp(ConstImageView /*picture*/, std::optional<float> /*quality*/) {
  requireLibraries();
  return {};
}

Image decodeWebp(ByteSpan /*file*/, int /*width*/, int /*height*/) {
  requireLibraries();
  return {};
}

#endif

}  // namespace chaoscrypt::robust
