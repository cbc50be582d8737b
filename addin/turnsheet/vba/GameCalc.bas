' The link to LibreOffice Calc. There is no Option Explicit here, because Excel does not know Calc's names.
Option Private Module

' Calc calls itself "Microsoft Excel" to macros, but only Calc has a ThisComponent.
Function InCalc() As Boolean
    InCalc = IsObject(ThisComponent)
End Function

Sub CalcClick(button As String)
    If Not RanBridge("click", Array(ThisComponent, button)) Then
        MsgBox "The buttons need Turnsheet and Python. Close Calc, and double-click Turnsheet's Start file, " & _
            "or run 'turnsheet install --calc'. The Help sheet has the steps." & vbLf & vbLf & _
            "If you have done that, close LibreOffice, and start it from the desktop's menu: " & _
            "a terminal's own Python can stop its scripts.", vbInformation, "Turnsheet"
    End If
End Sub

Private Function RanBridge(entry As String, arguments) As Boolean
    Dim script As Object
    On Error GoTo absent
    Set script = ThisComponent.getScriptProvider().getScript( _
        "vnd.sun.star.script:turnsheet_bridge.py$" & entry & "?language=Python&location=user")
    On Error GoTo 0
    script.invoke arguments, Array(), Array()
    RanBridge = True
absent:
End Function

Sub CalcOpened()
    Dim sheet As Object, drawn As Object, i As Long
    On Error Resume Next
    ' Calc shows the stored results of formulas, which a command may have outdated.
    ThisComponent.calculateAll
    ' For this window only: Calc would underline every unit's name, and rule a page break through the buttons.
    ThisComponent.SpellOnline = False
    ThisComponent.CurrentController.ShowPageBreaks = False
    ' The pictures follow when Calc is idle, and that counts as an edit.
    For i = 1 To 60
        DoEvents
    Next i
    For Each sheet In ThisComponent.Sheets
        For Each drawn In sheet.Charts
            drawn.getEmbeddedObject().setModified False
        Next drawn
    Next sheet
    ThisComponent.setModified False
    ' From here on the bridge watches the workbook, and hears of its saves and its closing.
    RanBridge "event", Array(ThisComponent, "opened")
End Sub

' Calc would show CVErr as a number. Its own errors are NaNs with a code in their last two bytes.
Function CalcError(code) As Double
    Dim bytes As Object, reader As Object, low As Long
    low = code Mod 256
    If low > 127 Then low = low - 256
    Set bytes = GetProcessServiceManager().createInstanceWithArguments("com.sun.star.io.SequenceInputStream", _
        Array(CreateUnoValue("[]byte", Array(127, -8, 0, 0, 0, 0, code \ 256, low))))
    Set reader = CreateUnoService("com.sun.star.io.DataInputStream")
    reader.setInputStream bytes
    CalcError = reader.readDouble()
End Function

Function CalcTable(tableName As String)
    Dim data, cellsOfRow, values(), r As Long, c As Long
    data = ThisComponent.DatabaseRanges.getByName(tableName).getReferredCells().getDataArray()
    ReDim values(1 To UBound(data) + 1, 1 To UBound(data(0)) + 1)
    For r = 0 To UBound(data)
        cellsOfRow = data(r)
        For c = 0 To UBound(cellsOfRow)
            values(r + 1, c + 1) = cellsOfRow(c)
        Next c
    Next r
    CalcTable = values
End Function

' The header, and each row that has this word under a heading, or any letter that may be spelled in another way.
' Empty if there is no such row.
Function CalcRowsWith(tableName As String, heading As String, word As String)
    Dim area As Object, search As Object, found As Object, header, part, cellsOfRow, values(), r As Long, c As Long
    On Error GoTo none
    Set area = ThisComponent.DatabaseRanges.getByName(tableName).getReferredCells()
    top = area.RangeAddress.StartRow
    last = area.RangeAddress.EndColumn - area.RangeAddress.StartColumn
    header = area.getCellRangeByPosition(0, 0, last, 0).getDataArray()(0)
    For c = 0 To last
        If header(c) = heading Then Exit For
    Next c
    Set search = area.createSearchDescriptor()
    search.SearchString = "\Q" & word & "\E|[^ -~]"
    search.SearchRegularExpression = True
    search.SearchType = 1
    Set found = area.getCellRangeByPosition(c, 1, c, area.RangeAddress.EndRow - top).findAll(search)
    r = 1
    For Each part In found.RangeAddresses
        r = r + part.EndRow - part.StartRow + 1
    Next part
    ReDim values(1 To r, 1 To last + 1)
    For c = 0 To last
        values(1, c + 1) = header(c)
    Next c
    r = 1
    For Each part In found.RangeAddresses
        For Each cellsOfRow In area.getCellRangeByPosition(0, part.StartRow - top, last, part.EndRow - top).getDataArray()
            r = r + 1
            For c = 0 To last
                values(r, c + 1) = cellsOfRow(c)
            Next c
        Next cellsOfRow
    Next part
    CalcRowsWith = values
none:
End Function

Function CalcInFront(tableName As String)
    CalcInFront = IfInFront(ThisComponent.DatabaseRanges.getByName(tableName).DataArea)
End Function

Function CalcNamedInFront(rangeName As String)
    CalcNamedInFront = IfInFront(ThisComponent.NamedRanges.getByName(rangeName).ReferredCells.RangeAddress)
End Function

Private Function IfInFront(area)
    If area.Sheet = ThisComponent.CurrentController.ActiveSheet.RangeAddress.Sheet Then
        IfInFront = Array(area.StartRow + 1, area.StartColumn + 1, area.EndRow + 1, area.EndColumn + 1)
    End If
End Function

Sub CalcScroll(topRow As Long, leftColumn As Long)
    Dim view As Object, pane As Object
    Set view = ThisComponent.CurrentController
    Set pane = view.getByIndex(view.Count - 1)
    pane.FirstVisibleRow = IIf(topRow - 1 > view.SplitRow, topRow - 1, view.SplitRow)
    If leftColumn > 0 Then pane.FirstVisibleColumn = leftColumn - 1
End Sub

' Calc takes a selected merged cell for a range. Tab would stay in it, and the next keys would go over what was typed.
Sub CalcKeepOnlyTheCursor()
    ThisComponent.CurrentController.select ThisComponent.createInstance("com.sun.star.sheet.SheetCellRanges")
End Sub

' Calc 7.4 takes in keys while a macro runs. After a Tab it would put them into the cell that the cursor has just left.
' Only Calc has this statement, and only Calc ignores the #If.
Sub CalcHoldKeys()
#If False Then
    EnableReschedule False
#End If
End Sub

Sub CalcLook()
    RanBridge "look", Array(ThisComponent)
End Sub

Function CalcCountsFrom1904() As Boolean
    CalcCountsFrom1904 = ThisComponent.NullDate.Year = 1904
End Function
