; The Spectrum's worst case. With no HALT, it changes an attribute, a bitmap byte, the border and
; the speaker about once a line, and keeps the AY's three tones, noise and envelope sounding.

AY_SELECT       equ $FFFD
AY_DATA         equ $BF                 ; the port's high byte

                org $8000
start:          di
screen:         ex af,af'
                ld hl,voices
                xor a
set_up:         ld e,(hl)
                call write_ay
                inc hl
                inc a
                cp 14
                jr nz,set_up

                ex af,af'
                ld hl,$5800
cell:           add a,$29
                and $7F                 ; no FLASH
                ld (hl),a
                out ($FE),a
                ld d,h
                ld e,a
                ld a,h                  ; a bitmap byte of the same cell
                add a,a
                add a,a
                add a,a
                xor $80
                ld h,a
                ld a,e
                and 7
                or h
                ld h,a
                ld (hl),e
                ld h,d
                ld a,e
                inc l
                jr nz,cell

                inc a                   ; bend the first tone
                ld e,a
                xor a
                call write_ay
                ld a,e
                inc h
                ld d,a
                ld a,h
                cp $5B
                ld a,d
                jr nz,cell
                jr screen

; Sets register A to E.
write_ay:       ld bc,AY_SELECT
                out (c),a
                ld b,AY_DATA
                out (c),e
                ret

voices:         dw 200, 159, 67         ; tone periods
                db 6                    ; noise period
                db %00011000            ; all three tones, and noise on C
                db 15, 16, 13           ; B follows the envelope
                dw 40
                db 14                   ; a triangle

                end start
