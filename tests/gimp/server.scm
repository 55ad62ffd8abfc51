; Keeps one GIMP at the tests' service. It evaluates FOLDER/1.scm, 2.scm and so on as they appear, writes (ok VALUE) or
; (error TEXT ...) into N.out, and then makes N.done.

(define (attempt file)
  (let ((expression (call-with-input-file file read)))
    (call/cc
      (lambda (return)
        (set! *error-hook* (lambda reasons (return (cons 'error reasons))))
        (list 'ok (eval expression))))))

(define (serve folder number)
  (let ((stem (string-append folder "/" (number->string number))))
    (if (file-exists? (string-append stem ".scm"))
        (let ((reply (attempt (string-append stem ".scm"))))
          (call-with-output-file (string-append stem ".out") (lambda (port) (write reply port)))
          (call-with-output-file (string-append stem ".done") newline)
          (serve folder (+ number 1)))
        (begin
          (usleep 10000)
          (serve folder number)))))
