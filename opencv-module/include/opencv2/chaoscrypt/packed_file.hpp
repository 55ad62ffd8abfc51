#ifndef OPENCV_CHAOSCRYPT_PACKED_FILE_HPP
#define OPENCV_CHAOSCRYPT_PACKED_FILE_HPP

#include <vector>

#include "opencv2/chaoscrypt/decrypt.hpp"
#include "opencv2/chaoscrypt/params.hpp"
#include "opencv2/core.hpp"

namespace cv {
namespace chaoscrypt {

//! @addtogroup chaoscrypt
//! @{

/** Lays any file's bytes out as an image, as `chaoscrypt encrypt --as-file` does. Encrypt it with `params`.

@param contents The file's bytes.
@param name The file's name, which may be empty. Its folders are dropped.
@param image A nearly square CV_8UC1 Mat.
@param params Gains the attachment "file", which holds the size and the name.
*/
CV_EXPORTS_W void packFile(const std::vector<uchar>& contents, const String& name, OutputArray image,
                           CV_IN_OUT EncryptParams& params);

/// Whether a decrypted image holds a file's bytes, not a picture.
CV_EXPORTS_W bool isPackedFile(const Report& report);

/** Takes the file out of a decrypted image.

@param image What decrypt() gave.
@param report What decrypt() returned.
@param contents The file's bytes.
@return The name that the sender chose, without folders, control characters or a leading dot or dash.
*/
CV_EXPORTS_W String unpackFile(InputArray image, const Report& report, CV_OUT std::vector<uchar>& contents);

//! @}

}  // namespace chaoscrypt
}  // namespace cv

#endif
