// The robust form's constants and results. chaoscrypt/robust.hpp has its calls.
#pragma once

#include "chaoscrypt/cipher.hpp"

namespace chaoscrypt {

inline constexpr int kRobustVersion = 1;
/// High enough to leave the margin for errors to whoever saves the image next.
inline constexpr int kRobustJpegQuality = 90;
/// A narrower image is widened to this, and comes back at its own width.
inline constexpr int kRobustMinWidth = 64;

struct RobustResult {
  Image image;    ///< In the source's format, with a footer below.
  Region region;  ///< What was covered: the caller's region, snapped outward to 16 pixels.
  /// In dB, of the covered pixels that decryption will give against the source's. Infinite if they are equal.
  double psnr = 0;
};

/// Whether this build has libwebp and libfec. Without them it recognises a robust image, and refuses to make
/// or open one with BadArgument.
bool haveRobust();

/// Whether encryptRobust takes this format.
bool robustSupports(PixelFormat format);

namespace robust {
/// Throws BadArgument unless haveRobust().
void requireLibraries();
}  // namespace robust

}  // namespace chaoscrypt
