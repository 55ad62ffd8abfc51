#ifndef OPENCV_CHAOSCRYPT_ANALYSIS_HPP
#define OPENCV_CHAOSCRYPT_ANALYSIS_HPP

#include <functional>
#include <vector>

#include "opencv2/chaoscrypt/stages.hpp"
#include "opencv2/core.hpp"

namespace cv {
namespace chaoscrypt {

/** @defgroup chaoscrypt_analysis Statistical analysis
@ingroup chaoscrypt

The measures of the image cipher literature, each with critical values for the image's size. **Passing proves
no security**, and a perfect cipher fails each test at the rate `alpha`, which may be from 0.000001 to 0.5.

An image is a Mat of CV_8U or CV_16U with 1 to 4 channels. A `mask` is a CV_8UC1 Mat of its size, whose
non-zero pixels are measured. A footer is no noise, so measure the detached form.
@{
*/

/// Where a measure of uniform noise lies, but for a share `alpha` of images.
struct CV_EXPORTS_W_SIMPLE Interval {
  /// All zeros.
  CV_WRAP Interval();
  /// Whether this value passes. NaN does not.
  CV_WRAP bool contains(double value) const;

  CV_PROP double ideal;  ///< The mean for noise.
  CV_PROP double lower;  ///< The least value that passes.
  CV_PROP double upper;  ///< The greatest value that passes.
};

/// A measure and its test.
struct CV_EXPORTS_W_SIMPLE Measure {
  /// An empty one.
  CV_WRAP Measure();
  /// Whether this channel's value lies in the interval. Each channel is a test of its own.
  CV_WRAP bool passed(int channel = 0) const;

  CV_PROP std::vector<double> values;  ///< One for each channel.
  CV_PROP Interval interval;           ///< For the number of pixels that were measured.
};

/// Where a pixel's neighbour lies.
enum Direction {
  DIRECTION_HORIZONTAL = 0,  ///< To the right.
  DIRECTION_VERTICAL = 1,    ///< Below.
  DIRECTION_DIAGONAL = 2,    ///< Below and to the right.
};

/// Counts each value. `counts` is CV_64FC1, with a row for each channel and 256 or 65536 columns.
CV_EXPORTS_W void histogram(InputArray image, OutputArray counts, InputArray mask = noArray());
/// Pearson's statistic of the histogram against a flat one.
CV_EXPORTS_W Measure chiSquare(InputArray image, double alpha = 0.05, InputArray mask = noArray());
/// Shannon entropy, in bits a sample.
CV_EXPORTS_W Measure entropy(InputArray image, double alpha = 0.05, InputArray mask = noArray());

/** The mean entropy of disjoint blocks, chosen at random.

@param image At least one block's worth of pixels.
@param alpha The significance level.
@param mask The pixels to measure.
@param blocks How many. A small image gives fewer, and the interval follows.
@param blockSide A block holds the square of this many pixels. It is a square, unless it meets an edge.
@param seed Picks the blocks.
*/
CV_EXPORTS_W Measure localEntropy(InputArray image, double alpha = 0.05, InputArray mask = noArray(),
                                  int blocks = 30, int blockSide = 44, int seed = 0);

/// Pearson's coefficient over all pairs of neighbours in a Direction. It is NaN for a flat channel.
CV_EXPORTS_W Measure neighbourCorrelation(InputArray image, int direction, double alpha = 0.05,
                                          InputArray mask = noArray());

/// The percentage of samples in which two images differ. A fresh nonce passes it whatever the cipher does.
CV_EXPORTS_W Measure npcr(InputArray first, InputArray second, double alpha = 0.05,
                          InputArray mask = noArray());
/// The mean absolute difference, as a percentage of full scale. A fresh nonce passes it whatever the cipher
/// does.
CV_EXPORTS_W Measure uaci(InputArray first, InputArray second, double alpha = 0.05,
                          InputArray mask = noArray());

/// How a cipher image changes when single bits of the key do. All channels are taken together.
struct CV_EXPORTS_W_SIMPLE KeySensitivity {
  /// An empty one.
  CV_WRAP KeySensitivity();
  /// The share of bits that pass NPCR. For a perfect cipher it is about 1 - alpha.
  CV_WRAP double npcrPassRate() const;
  /// The share of bits that pass UACI. It varies more, since all are compared with one image.
  CV_WRAP double uaciPassRate() const;

  CV_PROP std::vector<int> bits;     ///< The bits that were flipped; 0 is the lowest of the first byte.
  CV_PROP std::vector<double> npcr;  ///< For each of them.
  CV_PROP std::vector<double> uaci;  ///< For each of them.
  CV_PROP Interval npcrInterval;     ///< What passes NPCR.
  CV_PROP Interval uaciInterval;     ///< What passes UACI.
};

/// Runs applyStages() once for each bit of the key that these stages use, with that bit flipped.
CV_EXPORTS_W KeySensitivity keySensitivity(InputArray image, const StageKey& key, int stages = STAGE_ALL,
                                           double alpha = 0.05);

/// Encrypts one picture under the given key.
typedef std::function<Mat(const std::vector<uchar>&)> KeyedCipher;

/// The same for any cipher, over every bit of `key`. One that gives two results under one key is refused.
CV_EXPORTS KeySensitivity keySensitivityOf(const KeyedCipher& cipher, const std::vector<uchar>& key,
                                           double alpha = 0.05);

/// The interval of chiSquare(), where a sample takes `levels` values, from 2 to 65536.
CV_EXPORTS_W Interval chiSquareInterval(int levels = 256, double alpha = 0.05);
/// The interval of entropy(), for one channel of this size.
CV_EXPORTS_W Interval entropyInterval(Size size, int levels = 256, double alpha = 0.05);
/// The interval of localEntropy(). Its width falls with the root of `blocks`.
CV_EXPORTS_W Interval localEntropyInterval(int blocks = 30, int blockSamples = 1936, int levels = 256,
                                           double alpha = 0.05);
/// The interval of neighbourCorrelation(), for one channel of this size.
CV_EXPORTS_W Interval correlationInterval(Size size, int direction, double alpha = 0.05);
/// The interval of npcr(), for one channel of this size, after Wu, Noonan and Agaian (2011).
CV_EXPORTS_W Interval npcrInterval(Size size, int levels = 256, double alpha = 0.05);
/// The interval of uaci(), for one channel of this size, after Wu, Noonan and Agaian (2011).
CV_EXPORTS_W Interval uaciInterval(Size size, int levels = 256, double alpha = 0.05);

/// @}

}  // namespace chaoscrypt
}  // namespace cv

#endif
