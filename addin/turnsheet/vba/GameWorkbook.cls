Option Explicit

Private Sub Workbook_Open()
    GameOpened
End Sub
