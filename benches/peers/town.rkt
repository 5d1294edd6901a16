#lang racket
;; benches/workloads/town.rhai on Racket's classes. Prints nanoseconds for one send, and for one stroller's turn.
(define sink (open-output-nowhere))

(define named%
  (class object% (init-field text) (super-new)
    (define count 0)
    (define/public (label) text)
    (define/public (bump) (set! count (+ count 1)))))

(define square%
  (class named% (super-new)
    (field [crowd '()] [roads (hasheq)])
    (define/public (admit who) (set! crowd (cons who crowd)))
    (define/public (dismiss who) (set! crowd (remq who crowd)))
    (define/public (ways) (hash-keys roads))
    (define/public (beyond way) (hash-ref roads way))))

(define stroller%
  (class named% (init-field at) (super-new)
    (send at admit this)
    (define/public (move-to square)
      (write-string (string-append (send this label) " moves from " (send at label) " to " (send square label) "\n") sink)
      (send at dismiss this)
      (send square admit this)
      (set! at square))
    (define/public (go way) (send this move-to (send at beyond way)))
    (define/public (clock-tick)
      (when (< (random) 0.5) (send this go (list-ref (send at ways) (random 4)))))))

(define (nanoseconds-each receivers message rounds)
  (define start (current-inexact-milliseconds))
  (for* ([_ (in-range rounds)] [receiver (in-list receivers)]) (dynamic-send receiver message))
  (/ (* 1e6 (- (current-inexact-milliseconds) start)) rounds (length receivers)))

(define squares (build-vector 400 (λ (i) (new square% [text (format "s~a" i)]))))
(define (square i) (vector-ref squares (modulo i 400)))
(for ([i 400])
  (set-field! roads (square i) (for/hasheq ([way '(north south east west)] [step '(-20 20 1 -1)]) (values way (square (+ i step))))))
(define strollers (build-list 1000 (λ (i) (new stroller% [text (format "w~a" i)] [at (square i)]))))
(printf "~a ~a\n" (nanoseconds-each (list (new named% [text "n"])) 'bump 1000000) (nanoseconds-each strollers 'clock-tick 200))
