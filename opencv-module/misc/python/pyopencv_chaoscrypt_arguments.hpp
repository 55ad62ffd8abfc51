// Converters for this module's wrappers alone: only they use namespace cv::chaoscrypt, where these overloads
// win over cv2's templates.
#ifdef HAVE_OPENCV_CHAOSCRYPT

#include <cstring>

namespace cv {
namespace chaoscrypt {

/// Whether cv2 would silently change the array's values on the way in, so that they could not be restored.
static bool isAlteredByCv2(PyArrayObject* array) {
  const bool narrowed = CV_VERSION_MAJOR < 5 && PyArray_ISINTEGER(array) && PyArray_ITEMSIZE(array) == 8;
  return narrowed || PyArray_ISBYTESWAPPED(array);
}

/// A mask, which may be boolean; or rectangles, in any sequence.
static bool convertRegion(PyObject* object, Mat& region, const ArgInfo& info) {
  PySafeObject any(PyArray_FROM_O(object));
  if (!any) return false;
  PyArrayObject* array = reinterpret_cast<PyArrayObject*>(static_cast<PyObject*>(any));
  if (PyArray_SIZE(array) == 0) {
    region = Mat(0, 4, CV_32S);
    return true;
  }
  if (!PyArray_ISBOOL(array) && !PyArray_ISINTEGER(array))
    return failmsg("%s must hold integers or booleans", info.name) != 0;
  PySafeObject cast(PyArray_Cast(array, PyArray_ITEMSIZE(array) == 1 ? NPY_UBYTE : NPY_INT));
  if (!cast) return false;
  if (PyArray_ITEMSIZE(array) == 8) {
    // A number that wrapped around would leave pixels uncovered.
    PySafeObject same(PyObject_RichCompare(cast, any, Py_EQ));
    PySafeObject all(same ? PyObject_CallMethod(same, "all", nullptr) : nullptr);
    if (!all) return false;
    if (PyObject_IsTrue(all) != 1)
      return failmsg("%s has a number that does not fit 32 bits", info.name) != 0;
  }
  return ::pyopencv_to_safe(cast, region, info);
}

static bool pyopencv_to_safe(PyObject* object, Mat& value, const ArgInfo& info) {
  if (object == nullptr || object == Py_None) return ::pyopencv_to_safe(object, value, info);
  if (std::strcmp(info.name, "region") == 0 || std::strcmp(info.name, "mask") == 0)
    return convertRegion(object, value, info);
  if (!PyArray_Check(object)) return failmsg("%s must be a NumPy array", info.name) != 0;
  if (isAlteredByCv2(reinterpret_cast<PyArrayObject*>(object))) {
    return failmsg(
               "%s has 64-bit integers or a foreign byte order, which cv2 would alter. Pass a view of it as "
               "float64, or convert it with astype",
               info.name) != 0;
  }
  return ::pyopencv_to_safe(object, value, info);
}

/// cv2 offers an array that was refused as a Mat to the UMat overload next. It must be refused there too.
static bool pyopencv_to_safe(PyObject* object, UMat& value, const ArgInfo& info) {
  if (object != nullptr && (PyArray_Check(object) || PySequence_Check(object) || PyNumber_Check(object))) {
    Mat array;
    if (!chaoscrypt::pyopencv_to_safe(object, array, info)) return false;
    if (array.empty()) {
      value = UMat(array.rows, array.cols, array.type());
    } else {
      value = array.getUMat(info.outputarg ? ACCESS_RW : ACCESS_READ);
    }
    return true;
  }
  return ::pyopencv_to_safe(object, value, info);
}

/// cv2 would cut a passphrase short at a NUL, and takes no pathlib.Path here.
static bool pyopencv_to_safe(PyObject* object, String& value, const ArgInfo& info) {
  if (object == nullptr || object == Py_None) return true;
  PySafeObject bytes;
  if (std::strcmp(info.name, "path") == 0) {
    if (PyUnicode_FSConverter(object, static_cast<PyObject**>(bytes)) == 0) return false;
  } else {
    if (!PyUnicode_Check(object)) return failmsg("%s must be a str", info.name) != 0;
    *static_cast<PyObject**>(bytes) = PyUnicode_AsUTF8String(object);
    if (!bytes) return false;
  }
  value.assign(PyBytes_AsString(bytes), static_cast<size_t>(PyBytes_Size(bytes)));
  return true;
}

static bool pyopencv_to_safe(PyObject* object, std::vector<uchar>& value, const ArgInfo& info) {
  if (object == nullptr || !PyBytes_Check(object)) return ::pyopencv_to_safe(object, value, info);
  const char* data = PyBytes_AsString(object);
  value.assign(data, data + PyBytes_Size(object));
  return true;
}

static PyObject* pyopencv_from(const std::vector<uchar>& value) {
  return PyBytes_FromStringAndSize(reinterpret_cast<const char*>(value.data()),
                                   static_cast<Py_ssize_t>(value.size()));
}

}  // namespace chaoscrypt
}  // namespace cv

#endif
