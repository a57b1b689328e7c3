| The Amiga's worst case, as a ROM: six bitplanes, eight sprites, four voices at nearly the
| highest rate, a Copper that changes colours in every line, and a blitter that never rests.
| The processor runs in chip RAM, and fights them all for it.

        .include "registers.inc"
        .include "cpu.inc"
        .include "copper.inc"

IMAGE   = 0x1000
SCREEN  = 0x20000
PLANE   = 40*256
IN_ROM  = 0xfc0000-IMAGE

        .word   0x1111
        jmp     (power_on+IN_ROM).l
power_on:
        move.b  #3,CIAA+DDRA
        move.b  #2,CIAA+PRA
        lea     CUSTOM,a6
        lea     IMAGE+IN_ROM,a0
        lea     IMAGE,a1
1:      move.l  (a0)+,(a1)+
        cmp.l   #image_end,a1
        blo.s   1b
        jmp     (start).l

start:  lea     SCREEN,a0               | noise, so that no two neighbouring pixels need be alike
        move.w  #6*PLANE/2-1,d0
        moveq   #1,d1
1:      mulu    #25173,d1
        add.w   #13849,d1
        move.w  d1,(a0)+
        dbra    d0,1b
        lea     COLOR00(a6),a0
        moveq   #31,d0
2:      add.w   #0x359,d1
        move.w  d1,(a0)+
        dbra    d0,2b
        .irp    n, 0,1,2,3
        move.l  #SCREEN+PLANE*\n,AUD0LC+16*\n(a6)
        poke    AUD0LEN+16*\n,1000, AUD0PER+16*\n,127+12*\n, AUD0VOL+16*\n,64
        .endr
        poke    DIWSTRT,0x2c81, DIWSTOP,0x2cc1, DDFSTRT,0x38, DDFSTOP,0xd0
        poke    BPLCON0,COLOR+6*PLANES, BPLCON1,0, BPLCON2,0x24, BPL1MOD,0, BPL2MOD,0
        move.l  #-1,BLTAFWM(a6)
        poke    BLTAMOD,0, BLTBMOD,0, BLTCMOD,0, BLTDMOD,0
        start_copper list, BPLEN+SPREN+BLTEN+15*AUD0EN

planes: move.l  #SCREEN,d2
plane:  wait_blitter                    | D = A xor B xor C, with both shifters
        move.l  #0x3f965000,BLTCON0(a6)
        move.l  #SCREEN+5*PLANE,BLTAPT(a6)
        move.l  #IMAGE,BLTBPT(a6)
        move.l  d2,BLTCPT(a6)
        move.l  d2,BLTDPT(a6)
        blit    20, 256
        add.l   #PLANE,d2
        cmp.l   #SCREEN+5*PLANE,d2
        blo.s   plane
        bra.s   planes

list:   .irp    n, 0,1,2,3,4,5
        cmove   BPL1PT+4*\n,SCREEN>>16, BPL1PT+4*\n+2,PLANE*\n
        .endr
        .irp    n, 0,1,2,3,4,5,6,7
        cpointer SPR0PT+4*\n, sprite\n
        .endr
line = 0x2c
        .rept   256
        cwait   line, 0x40
        .irp    n, 0,1,2,3,4,5,6,7
        cmove   COLOR00+2*\n,(line*7+\n*0x123)&0xfff
        .endr
        cwait   line, 0xde
line = line+1
        .endr
        cend

        .irp    n, 0,1,2,3,4,5,6,7
sprite\n:
        .byte   0x30, 0x48+18*\n, 0xf8, 0
        .fill   200, 4, 0x3ffc0ff0
        .long   0
        .endr
