| An AmigaDOS program that takes the machine over and shows a tricycle at sunset. The joystick
| rides it left and right, and the byte at `place` says where it is.

        .equ    place, 0x3F8
        .equ    ROW, 40                 | bytes in a line
        .equ    PLANE, 256*ROW

        .equ    AllocMem, -198
        .equ    MEMF_CHIP_CLEAR, 0x10002
        .equ    CIAB_PRB, 0xBFD100
        .equ    VPOSR, 0x004
        .equ    JOY1DAT, 0x00C
        .equ    COP1LC, 0x080
        .equ    DMACON, 0x096
        .equ    INTENA, 0x09A

| HUNK_HEADER for one hunk, then HUNK_CODE.
        .long   0x3F3, 0, 1, 0, 0, (end - start) / 4
        .long   0x3E9, (end - start) / 4

start:  movea.l 4.w,a6
        move.l  #PLANE+end-copper,d0
        move.l  #MEMF_CHIP_CLEAR,d1
        jsr     AllocMem(a6)
        movea.l d0,a5
        lea     0xDFF000,a6
        move.w  #0x7FFF,INTENA(a6)
        move.w  #0x7FFF,DMACON(a6)
        st      CIAB_PRB                | The drives' motors stop when they are selected.
        move.b  #0x87,CIAB_PRB
        st      CIAB_PRB

        lea     copper(pc),a0
        move.w  d0,6(a0)
        swap    d0
        move.w  d0,2(a0)
        lea     PLANE(a5),a1
        move.l  a1,COP1LC(a6)
        move.w  #(end-copper)/2-1,d0
1:      move.w  (a0)+,(a1)+
        dbra    d0,1b
        move.w  #0x8380,DMACON(a6)

        lea     name(pc),a0
        lea     30*ROW+4(a5),a1
        moveq   #7-1,d0
        moveq   #32-1,d1
        bsr.s   draw
        move.b  #10,place.w

ride:   lea     tricycle(pc),a0
        lea     124*ROW(a5),a1
        moveq   #0,d0
        move.b  place.w,d0
        adda.w  d0,a1
        moveq   #19-1,d0
        moveq   #18-1,d1
        bsr.s   draw
1:      move.l  VPOSR(a6),d0
        andi.l  #0x1FF00,d0
        cmpi.l  #250<<8,d0
        bne.s   1b
        move.w  JOY1DAT(a6),d0
        btst    #1,d0
        beq.s   2f
        cmpi.b  #ROW-18,place.w
        beq.s   2f
        addq.b  #1,place.w
2:      btst    #9,d0
        beq.s   ride
        tst.b   place.w
        beq.s   ride
        subq.b  #1,place.w
        bra.s   ride

| Draws d0+1 rows of d1+1 pairs of characters from a0 at a1, each as a square of four pixels.
draw:   move.w  d1,d2
        movea.l a1,a2
1:      cmpi.b  #'#',(a0)+
        seq     d3
        cmpi.b  #'#',(a0)+
        seq     d4
        andi.b  #0xF0,d3
        andi.b  #0x0F,d4
        or.b    d4,d3
        move.b  d3,ROW(a2)
        move.b  d3,2*ROW(a2)
        move.b  d3,3*ROW(a2)
        move.b  d3,(a2)+
        dbra    d2,1b
        lea     4*ROW(a1),a1
        dbra    d0,draw
        rts

name:   .ascii  " ######  #####   ####   #####  ##  ##   #####  ##      ######   "
        .ascii  "   ##    ##  ##   ##   ##      ##  ##  ##      ##      ##       "
        .ascii  "   ##    ##  ##   ##   ##      ##  ##  ##      ##      ##       "
        .ascii  "   ##    #####    ##   ##       ####   ##      ##      #####    "
        .ascii  "   ##    ## ##    ##   ##        ##    ##      ##      ##       "
        .ascii  "   ##    ##  ##   ##   ##        ##    ##      ##      ##       "
        .ascii  "   ##    ##  ##  ####   #####    ##     #####  ######  ######   "

tricycle:
        .ascii  "                  ######            "
        .ascii  "                      #             "
        .ascii  "                      #             "
        .ascii  "          #           ##            "
        .ascii  "          ######     ###            "
        .ascii  "             #    ###  #            "
        .ascii  "             #  ##    ######        "
        .ascii  "             ###    ##  #   ##      "
        .ascii  "            ##     #    #     #     "
        .ascii  "           #      #     #      #    "
        .ascii  "           #      #      #     #    "
        .ascii  "    ####  ####   #      ###     #   "
        .ascii  "   #    ##    #  #      ###     #   "
        .ascii  "  #    #  #    # #         #    #   "
        .ascii  "  #  ######### # #         ###  #   "
        .ascii  "  #  # #  #  # #  #            #    "
        .ascii  "  #    #  #    #  #            #    "
        .ascii  "   #    ##    #    ###      ###     "
        .ascii  "    ####  ####        ######        "

        .macro  band line, sky, ink
        .word   (\line)*256+7, 0xFFFE, 0x180, \sky, 0x182, \ink
        .endm

copper: .word   0x0E0, 0, 0x0E2, 0, 0x100, 0x1200, 0x102, 0, 0x108, 0
        .word   0x08E, 0x2C81, 0x090, 0x2CC1, 0x092, 0x38, 0x094, 0xD0, 0x180, 0x013
        band    48, 0x014, 0xFFF
        band    62, 0x115, 0xFFF
        band    78, 0x216, 0xFFC
        band    84, 0x216, 0xFE8
        band    90, 0x317, 0xFD4
        band    96, 0x317, 0xFA2
        .set    line, 104
        .irp    sky, 0x427,0x528,0x628,0x738,0x838,0x947,0xA47,0xB56,0xC56,0xD65,0xE74,0xF84,0xF94,0xFA4,0xFB5,0xFC6,0xFD7
        band    line, \sky, 0x102
        .set    line, line+8
        .endr
        band    244, 0x213, 0x102
        band    246, 0x324, 0x102
        band    249, 0x213, 0x102
        band    254, 0x112, 0x102
        .word   0xFFFF, 0xFFFE
        .balign 4
end:    .long   0x3F2
