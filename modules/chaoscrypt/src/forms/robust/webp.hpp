// The calls into libwebp.
#pragma once

#include <optional>

#include "chaoscrypt/bytes.hpp"
#include "chaoscrypt/image.hpp"

namespace chaoscrypt::robust {

/// The format of every picture that goes to or comes from libwebp.
inline constexpr PixelFormat kWebpFormat{Sample::U8, Layout::Rgba};

/// `quality` is libwebp's, from 0 to 100. Without one, nothing is lost but colour under zero alpha.
Bytes encodeWebp(ConstImageView picture, std::optional<float> quality);

/// Throws Damaged, before it allocates, unless `file` is a still picture of exactly this size.
Image decodeWebp(ByteSpan file, int width, int height);

}  // namespace chaoscrypt::robust
