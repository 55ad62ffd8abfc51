#ifndef OPENCV_CHAOSCRYPT_STAGES_HPP
#define OPENCV_CHAOSCRYPT_STAGES_HPP

#include <vector>

#include "opencv2/core.hpp"

namespace cv {
namespace chaoscrypt {

/** @defgroup chaoscrypt_stages The single stages
@ingroup chaoscrypt

The chaos stages by themselves, for study. They have no nonce, key derivation or tag, so **they keep nothing
secret**: to hide a picture, use encrypt().

Each takes a Mat of any depth with 1 to 4 channels, and gives one of the same size and type, which may be the
source itself.
@{
*/

/// Flags for the stages, which run in this order.
enum Stage {
  STAGE_HENON = 1,     ///< Permutes rows and columns by the sorted order of Hénon orbits.
  STAGE_LOGISTIC = 2,  ///< XORs the bytes with a keystream from the logistic map.
  STAGE_LORENZ = 4,    ///< XORs the bytes with a keystream from the Lorenz system.
  STAGE_ALL = 7,       ///< What SCHEME_CHAOS does to the pixels.
};

/** The 36 bytes that seed the maps directly.

The Hénon permutation uses bytes 0 to 7 for the rows and 8 to 15 for the columns. The logistic mask uses bytes
16 to 35, and the Lorenz mask 16 to 27.
*/
struct CV_EXPORTS_W_SIMPLE StageKey {
  /// All zeros.
  CV_WRAP StageKey();
  /// The same key for the same seed, on every machine.
  CV_WRAP static StageKey fromSeed(int seed);
  /// From exactly 36 bytes.
  CV_WRAP static StageKey fromBytes(const std::vector<uchar>& bytes);
  /// The 36 bytes.
  CV_WRAP std::vector<uchar> toBytes() const;
  /// A copy that differs in one bit, from 0 to 287. Bit 0 is the lowest of the first byte.
  CV_WRAP StageKey withBitFlipped(int bit) const;

  /// @cond IGNORED
  uchar material[36];
  /// @endcond
};

/// Moves whole pixels, so the histogram stays as it was.
CV_EXPORTS_W void henonPermute(InputArray src, OutputArray dst, const StageKey& key);
/// Undoes henonPermute().
CV_EXPORTS_W void henonUnpermute(InputArray src, OutputArray dst, const StageKey& key);

/// XORs with the logistic keystream. An image of zeros gives the keystream itself.
CV_EXPORTS_W void logisticMask(InputArray src, OutputArray dst, const StageKey& key);
/// Undoes logisticMask(), which is its own inverse.
CV_EXPORTS_W void logisticUnmask(InputArray src, OutputArray dst, const StageKey& key);

/// XORs with the Lorenz keystream. An image of zeros gives the keystream itself.
CV_EXPORTS_W void lorenzMask(InputArray src, OutputArray dst, const StageKey& key);
/// Undoes lorenzMask(), which is its own inverse.
CV_EXPORTS_W void lorenzUnmask(InputArray src, OutputArray dst, const StageKey& key);

/// Runs the stages whose Stage flags are set in `stages`.
CV_EXPORTS_W void applyStages(InputArray src, OutputArray dst, const StageKey& key, int stages = STAGE_ALL);
/// Undoes applyStages().
CV_EXPORTS_W void invertStages(InputArray src, OutputArray dst, const StageKey& key, int stages = STAGE_ALL);

/// @}

}  // namespace chaoscrypt
}  // namespace cv

#endif
