#ifndef OPENCV_CHAOSCRYPT_VEILED_HPP
#define OPENCV_CHAOSCRYPT_VEILED_HPP

#include <vector>

#include "opencv2/chaoscrypt/key.hpp"
#include "opencv2/chaoscrypt/params.hpp"
#include "opencv2/core.hpp"

namespace cv {
namespace chaoscrypt {

//! @addtogroup chaoscrypt
//! @{

/// How a veiled picture compares with the one that was sealed. Its metadata plays no part.
enum Shown {
  SHOWN_ABSENT = 0,     ///< A sidecar was opened alone.
  SHOWN_SAME = 1,       ///< It is unchanged.
  SHOWN_CHANGED = 2,    ///< It was painted over or saved again, or is another picture.
  SHOWN_CUT_SHORT = 3,  ///< The file is truncated after its sealed part. Only salvage opens it.
};

/// What unveiling found, besides the original's bytes.
struct CV_EXPORTS_W_SIMPLE VeilReport {
  /// An empty one.
  CV_WRAP VeilReport();
  /// What EncryptParams::attach() added under this name; empty if there is none.
  CV_WRAP std::vector<uchar> attachment(const String& key) const;

  /// The original's, which its sender chose: without folders, control characters or a leading dot or dash.
  CV_PROP String name;
  CV_PROP int shown;  ///< A Shown.
  /// Salvage met damage.
  CV_PROP bool damaged;
  /// The original's bytes that did not verify: the first of each run, and the one after its last.
  std::vector<Vec2d> lost;

  /// All that attachment() gives.
  std::map<String, std::vector<uchar>> attachments;
};

/** Makes the veiled form: an ordinary JPEG or PNG that shows a painted copy, and carries its sealed original.

It derives a key once, and is thread-safe. Anyone can see that two files came from one Veiler.
*/
class CV_EXPORTS_W Veiler {
 public:
  /// As Encryptor::create.
  CV_WRAP static Ptr<Veiler> create(const Key& key, int scryptLogN = 18);
  /// The holder of any one of these X25519 keys can unveil.
  CV_WRAP static Ptr<Veiler> createForRecipients(const std::vector<Key>& recipients);
  virtual ~Veiler();

  /** Seals a file into the picture that is to show.

  @param shown A JPEG or PNG file, as imencode() makes of what paint() gave. All of it stays visible, with any
  metadata.
  @param original Any file's bytes.
  @param veiled `shown`, with the sealed original in it.
  @param name The original's, which may be empty. It is sealed too, without its folders.
  @param params Only the context, scheme, threads and attachments play a part.
  */
  CV_WRAP virtual void veil(const std::vector<uchar>& shown, const std::vector<uchar>& original,
                            CV_OUT std::vector<uchar>& veiled, const String& name = String(),
                            const EncryptParams& params = EncryptParams()) const = 0;
  /// The same with the sealed part as a file of its own, to be saved under the picture's name and ".veil".
  CV_WRAP virtual void veilWithSidecar(const std::vector<uchar>& shown, const std::vector<uchar>& original,
                                       CV_OUT std::vector<uchar>& veiled, CV_OUT std::vector<uchar>& sidecar,
                                       const String& name = String(),
                                       const EncryptParams& params = EncryptParams()) const = 0;
};

/// Opens the veiled form. It is thread-safe, and files of one Veiler cost it one key derivation.
class CV_EXPORTS_W Unveiler {
 public:
  /// As Decryptor::create.
  CV_WRAP static Ptr<Unveiler> create(const Key& key, int maxScryptLogN = 20);
  virtual ~Unveiler();

  /** Gives the original byte for byte, or throws. Salvage gives a damaged one too: see VeilReport::damaged.

  @param veiled A veiled picture, or a sidecar.
  @param original The file that was sealed.
  @param params The options.
  @param picture What a sidecar belongs to, for VeilReport::shown.
  */
  CV_WRAP virtual VeilReport unveil(const std::vector<uchar>& veiled, CV_OUT std::vector<uchar>& original,
                                    const DecryptParams& params = DecryptParams(),
                                    const std::vector<uchar>& picture = std::vector<uchar>()) const = 0;
};

/// Veiler::veil, with a Veiler that is made for this one file.
CV_EXPORTS_W void veil(const std::vector<uchar>& shown, const std::vector<uchar>& original,
                       CV_OUT std::vector<uchar>& veiled, const Key& key, const String& name = String(),
                       const EncryptParams& params = EncryptParams());
/// Unveiler::unveil, with an Unveiler that is made for this one file.
CV_EXPORTS_W VeilReport unveil(const std::vector<uchar>& veiled, CV_OUT std::vector<uchar>& original,
                               const Key& key, const DecryptParams& params = DecryptParams());
/// Whether a file is a sidecar, or a picture that still carries a sealed part.
CV_EXPORTS_W bool isVeiled(const std::vector<uchar>& file);

//! @}

}  // namespace chaoscrypt
}  // namespace cv

#endif
