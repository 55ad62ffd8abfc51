#ifndef OPENCV_CHAOSCRYPT_FINDER_HPP
#define OPENCV_CHAOSCRYPT_FINDER_HPP

#include <vector>

#include "opencv2/core.hpp"

namespace cv {
namespace chaoscrypt {

//! @addtogroup chaoscrypt
//! @{

/// What a Finder looks for. It all adds up, as the command line's options of these names do.
struct CV_EXPORTS_W_SIMPLE Sought {
  /// Nothing yet.
  CV_WRAP Sought();

  /// Faces, labelled "face".
  CV_PROP_RW bool faces;
  /// Number plates of any country, labelled "plate".
  CV_PROP_RW bool plates;
  /// Whole people, labelled "person".
  CV_PROP_RW bool people;
  /// All lettering, which is not read, labelled "lettering".
  CV_PROP_RW bool anyText;
  /// Regular expressions in Perl's syntax. Text that matches is labelled "text".
  CV_PROP_RW std::vector<String> text;
  /// Ready patterns, such as "cards" and "emails".
  CV_PROP_RW std::vector<String> textKinds;
  /// Tesseract's language for those two, such as "eng+deu". Empty for "eng".
  CV_PROP_RW String language;
  /// The path of your own Ultralytics or YOLOX model, in ONNX. Its classes are the labels.
  CV_PROP_RW String detector;
  /// The classes of that model, by name or number. Empty for all.
  CV_PROP_RW std::vector<String> classes;
};

/// The options of a Finder's search.
struct CV_EXPORTS_W_SIMPLE FindParams {
  /// The defaults.
  CV_WRAP FindParams();

  /// The least score, from 0.05 to 1. If it is negative, as by default, each finder takes its own.
  CV_PROP_RW double threshold;
  /// Of a thing's size, added on each side, up to 4. If it is negative, as by default, each finder takes its
  /// own.
  CV_PROP_RW double margin;
  /// The channels are in the order RGB(A), not OpenCV's BGR(A).
  CV_PROP_RW bool rgb;
};

/** Finds plates, people, text, faces and what your own model knows, on the CPU. Thread-safe.

A detector misses things. Have a person look where a miss matters. For faces alone, FaceFinder also uses a
GPU.
*/
class CV_EXPORTS_W Finder {
 public:
  /** Loads the models that `chaoscrypt get-model` has downloaded. It never downloads.

  Plates, people, any text and a detector need ONNX Runtime. Patterns need Tesseract, which a build inside
  OpenCV's tree lacks. What is missing is an ERROR_SYSTEM, whose message says how to get it.
  */
  CV_WRAP static Ptr<Finder> create(const Sought& sought);
  virtual ~Finder();

  /// The labels of what it looks for.
  CV_WRAP virtual std::vector<String> labels() const = 0;

  /** What it finds, with the margins, inside the image.

  @param image An upright Mat or GpuMat of any depth, with 1 to 4 channels.
  @param params The options.
  @return A region for Encryptor::encrypt, which refuses an empty one.
  */
  CV_WRAP virtual std::vector<Rect> find(InputArray image, const FindParams& params = FindParams()) const = 0;

  /// The same, and the label and score of each. Text that was read has the score 1.
  CV_WRAP virtual std::vector<Rect> findWithLabels(InputArray image, CV_OUT std::vector<String>& labels,
                                                   CV_OUT std::vector<float>& scores,
                                                   const FindParams& params = FindParams()) const = 0;
};

//! @}

}  // namespace chaoscrypt
}  // namespace cv

#endif
