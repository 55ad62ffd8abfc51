#ifndef OPENCV_CHAOSCRYPT_FACES_HPP
#define OPENCV_CHAOSCRYPT_FACES_HPP

#include <vector>

#include "opencv2/core.hpp"

namespace cv {
namespace chaoscrypt {

//! @addtogroup chaoscrypt
//! @{

/// The options of a search for faces.
struct CV_EXPORTS_W_SIMPLE FaceParams {
  /// The defaults.
  CV_WRAP FaceParams();

  /// The least score, from 0.05 to 1, and 0.35 by default. A lower one misses fewer faces, and covers more
  /// that is none.
  CV_PROP_RW double threshold;
  /// Of a face's size, added on each side: from 0 to 4, and 0.25 by default.
  CV_PROP_RW double margin;
  /// Faces whose longer side has fewer pixels are left out, which saves time. 0 by default.
  CV_PROP_RW int minSide;
  /// The largest scale at which the image is searched, from 1/64 to 2, the default. Scale 2 finds most faces
  /// from 10 pixels, 1 from 20, and 0.5 from 40.
  CV_PROP_RW double maxScale;
  /// The channels are in the order RGB(A), not OpenCV's BGR(A).
  CV_PROP_RW bool rgb;
};

/** Finds faces with the YuNet model, as `chaoscrypt --faces` does. Thread-safe.

A detector misses some faces, and marks things that are none. Have a person look where a miss matters.
*/
class CV_EXPORTS_W FaceFinder {
 public:
  /// Whether the module was built with protozero, which reads the model. Without it, create() throws
  /// ERROR_SYSTEM.
  CV_WRAP static bool isAvailable();
  /// From this model file, or else from the one that `chaoscrypt get-model` has downloaded. It never
  /// downloads.
  CV_WRAP static Ptr<FaceFinder> create(const String& path = String());
  virtual ~FaceFinder();

  /** The faces with their margins, inside the image, the surest first.

  @param image An upright Mat or GpuMat of any depth, with 1 to 4 channels. A GpuMat of type CV_8UC3
  is searched where it lies, unless the module was built inside OpenCV; the work that makes it must be done.
  Any other image is searched on the CPU.
  @param params The options.
  @return A region for Encryptor::encrypt, which refuses an empty one.
  */
  CV_WRAP virtual std::vector<Rect> find(InputArray image, const FaceParams& params = FaceParams()) const = 0;

  /// The same, and the score of each.
  CV_WRAP virtual std::vector<Rect> findWithScores(InputArray image, CV_OUT std::vector<float>& scores,
                                                   const FaceParams& params = FaceParams()) const = 0;
};

//! @}

}  // namespace chaoscrypt
}  // namespace cv

#endif
