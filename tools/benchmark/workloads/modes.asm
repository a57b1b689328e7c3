; The MC-10's worst case, as a ROM: the video mode and the speaker change two or three times in
; every line, and so does video memory.
        processor 6803

latch   equ $BFFF

        org $E000
reset   clra
        clrb
screen  ldx #$4000
byte    staa latch
        stab 0,x
        adda #$94               ; every mode in turn, and the speaker nearly every time
        incb
        inx
        cpx #$4C00
        bne byte
        incb
        bra screen

        org $FFFE
        dc.w reset
