sunder cook cottage.obj -o cottage.sunder --preset masonry --pieces 300 \
    --rule render_material=oak,material=wood,pattern=splinters,piece_size=0.25 \
    --rule node=roof,material=wood,pattern=splinters,piece_size=0.3 \
    --rule node=windows,role=glass \
    --rule node=lintel,material=steel,role=unbreakable \
    --rule node=lamp,role=decoration
